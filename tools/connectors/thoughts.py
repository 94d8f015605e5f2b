"""Takes off the reasoning that some servers leave at the head of a model's answer.

lint only looks past reasoning, but here it is thrown away, so what may be the answer stays.
"""

import re

from hangyeol.tools.connectors import replies
from hangyeol.tools.jsons.reasoning import CLOSING, OPENING, closing_of

# These are as often the elements of an answer in XML.
_ELEMENT = re.compile(r"</?(?:\w+:)?(?:analysis|reflection)\b", re.IGNORECASE)
_HEAD = re.compile(rf"\s*+(?:{OPENING})")
# gpt-oss opens a new message for its answer.
_FINAL = re.compile(r"\A\s*+(?:<\|start\|>assistant)?(?:<\|channel\|>final)?<\|message\|>")


def without_reasoning(reply: str, prompt: str) -> str:
    """The answer alone; empty where the reasoning never ends. A mark that `prompt` holds may be
    part of a text that the model was to translate or quote."""
    at = 0
    while (opening := _HEAD.match(reply, at)) and _opens_reasoning(opening[0].strip(), prompt):
        closing = closing_of(reply, opening)
        at = closing.end() if closing else len(reply)
    at = at or _end_of_unopened(reply, prompt)
    return _FINAL.sub("", reply[at:]) if at else reply


def _opens_reasoning(mark: str, prompt: str) -> bool:
    return not _ELEMENT.match(mark) and f"\n{mark}" not in prompt


def _end_of_unopened(reply: str, prompt: str) -> int:
    """Some chat templates put the opening mark in the prompt, so the reply has only the other."""
    for closing in re.finditer(CLOSING, reply):
        start = closing.start()
        around = reply[start - 1 : start] + reply[closing.end() : closing.end() + 1]
        if _ELEMENT.match(closing[0]) or around in ("``", '""', "''"):
            continue
        before = reply[:start]
        is_content = (
            closing[0] in prompt
            or before.count("```") % 2
            or any(not _ELEMENT.match(mark[0]) for mark in re.finditer(OPENING, before))
            or not isinstance(replies.result(reply), str)
        )
        return 0 if is_content else closing.end()
    return 0
