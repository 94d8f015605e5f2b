"""hangyeol clarify"""

from collections.abc import Callable
from functools import partial

from hangyeol.tools import catalog, config, connectors, given
from hangyeol.tools.clarify import pipeline
from hangyeol.tools.clarify.documents import Clarification
from hangyeol.tools.cli import batch, json_input, streams
from hangyeol.tools.cli.table import Call


def main(call: Call) -> int:
    settings = config.of(config.path_for(call.values.get("--config")))
    timeout = given.seconds(call.values["--timeout"])
    model = connectors.model(settings, timeout) if "--llm" in call.flags else None
    clarify = partial(pipeline.clarify, catalog=catalog.of(settings), model=model)
    if "--batch" in call.flags:
        return batch.each_line(call, lambda line: _answer(_input(line, "the line"), clarify))
    if call.text is None:
        result, status = _answer(_input(streams.read("-"), streams.STDIN), clarify)
    else:
        result, status = _answer({"request": call.text}, clarify)
    streams.write(streams.as_json(result, "--pretty" in call.flags))
    return status


def _input(text: str, source: str) -> object:
    if json_input.is_object(text):
        return json_input.load(text, source)
    bare = text.strip()  # [공지] 써줘 and [{"a": 1}] 고쳐줘 are sentences, and no lists.
    if bare.startswith("[") and bare.endswith("]") and bare[1:].lstrip().startswith(("{", "]")):
        return {"messages": json_input.load(text, source)}
    return {"request": text.rstrip("\r\n")}


def _answer(whole: object, clarify: Callable[[object], Clarification]) -> tuple[Clarification, int]:
    result = clarify(whole)
    return result, 3 if result["decision"] == "ask" else 0
