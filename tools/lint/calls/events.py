"""A recorded stream of server-sent events, as the HTML standard frames them."""

import re

from hangyeol.tools.lint.calls import providers
from hangyeol.tools.lint.calls.located import Text, joined
from hangyeol.tools.lint.calls.reply import Reply

_OPENING = (
    r"\ufeff?\s*+(?:(?:event|id|retry|):[^\r\n]*+\s*+)*+data:|\ufeff?\s*+event: ?[\w.]++\s*+\Z"
)
_LINE = r"([^\r\n]*+)(?:\r\n?|\n|\Z)"
_FIELDS = ("data", "event", "id", "retry", "")


def is_stream(text: str) -> bool:
    return bool(re.match(_OPENING, text))


def read(reply: Reply) -> None:
    text = reply.text
    reply.is_stream = True
    last = len(text.chars.rstrip())
    data: list[Text] = []
    for line in re.compile(_LINE).finditer(text.chars, int(text.chars.startswith("\ufeff"))):
        field, colon, rest = line[1].partition(":")
        is_data = bool(colon) and field.strip() == "data"
        # A log may have lost its blank lines, and no provider begins a second line with a brace.
        if data and (not is_data or rest.startswith(("{", " {", "[DONE]", " [DONE]"))):
            _event(joined(data), reply, is_last=line.start() >= last)
            data = []
        if is_data:
            data.append(text.part(line.end(1) - len(rest), line.end()))
        elif field.strip() not in _FIELDS:
            if line.end() >= last:
                reply.cut("the stream ends in a line that is no event")
            else:
                reply.fail("syntax", "this line of the stream is no event", line.start())
    if not (reply.calls or reply.faults or "data:" in text.chars):
        reply.cut("the stream ends before its first event")


def _event(data: Text, reply: Reply, *, is_last: bool) -> None:
    if data.chars.strip() in ("[DONE]", ""):
        return
    node = reply.read(data)
    if node.document.has_value:
        providers.take(node, reply)
    elif is_last:
        reply.cut("the stream ends inside an event")
    else:
        fault = node.document.faults[0]
        reply.fail("syntax", f"a broken event: {fault.message}", data.origin(fault.offset))
