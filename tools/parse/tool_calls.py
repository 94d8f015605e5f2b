"""A graph as an assistant message of OpenAI's Chat Completions API.

A program that reads `tool_calls` runs all of them, and knows nothing of conditions or doubts. So
only what may be run as it stands goes there, and the rest is put beside it.
"""

import re
from collections.abc import Mapping

from hangyeol.tools import graph as graphs
from hangyeol.tools import lexicon, messages
from hangyeol.tools.config import Config, call_for
from hangyeol.tools.documents import Graph, Node
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.parse import material

_VALID_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


def message(graph: Graph, config: Config) -> dict[str, object]:
    held = _held(graph)
    free = [node for node in graph["노드"] if node["번호"] not in held]
    calls = [_call(material.filled_in(node, graph), config) for node in free]
    beside = {
        "held": [node for node in graph["노드"] if node["번호"] in held],
        "doubts": graph["불확실성"],
        "forbidden": graph.get("금지"),
        "material": graph.get("자료"),
    }
    said = messages.calling(calls)
    return {**said, **{key: items for key, items in beside.items() if items}}


def needs_a_person(graph: Graph) -> bool:
    return bool(_held(graph)) or _is_in_doubt(graph)


def _is_in_doubt(graph: Graph) -> bool:
    return any(doubt["종류"] != "의미부류미분류" for doubt in graph["불확실성"])


def _held(graph: Graph) -> set[str]:
    """Under a doubt, every node; otherwise those with a 조건, and all that wait for them."""
    held: set[str] = set()
    needs, in_doubt = graphs.needs(graph), _is_in_doubt(graph)
    for node in graphs.order(graph):
        if in_doubt or "조건" in node or needs[node["번호"]] & held:
            held.add(node["번호"])
    return held


def _call(node: Node, config: Config) -> tuple[str, str, Mapping[str, object]]:
    tool = node["도구"]
    name, arguments = call_for(config, tool, node["인자"])
    name = lexicon.load("tool_names").get(name, name)
    if not _VALID_NAME.fullmatch(name):
        cause = f"a function's name is 1 to 64 of A-Z, a-z, 0-9, _ and -, and {name!r} is not"
        raise HangyeolError("bad_config", cause, f'give /tools/{tool} such a "name" in the config')
    return node["번호"], name, arguments
