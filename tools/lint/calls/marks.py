"""Calls in an open model's own text, between the marks of its chat template. `FORMS` lists them.

A call is read by its grammar from its opening mark on, so a mark inside a string is only text.
"""

import re
from functools import cache

from hangyeol.tools.jsons import reasoning
from hangyeol.tools.jsons.brackets import skip_space
from hangyeol.tools.jsons.grammar import value_end
from hangyeol.tools.jsons.strings import Stop
from hangyeol.tools.lint.calls import providers
from hangyeol.tools.lint.calls.located import Node
from hangyeol.tools.lint.calls.reply import Call, Reply
from hangyeol.tools.lint.check import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_NAME = r"""[^\s<>\[\]{}"`]{1,200}+"""
_TURN_END = r"(?:<[|｜][^<>]{1,30}>|\[\|endofturn\|\]|</s>|\s)*+\Z"
_CLOSERS = r"</(?:seed:)?tool_call>|</function>|<｜tool▁calls?▁end｜>|<\|call\|>"
_CUT = "the text ends inside a call"


class Cursor:
    """Reads on from a mark. Each step raises Stop where the text departs from the form."""

    def __init__(self, reply: Reply, at: int) -> None:
        self.reply = reply
        self.text = reply.text.chars
        self.at = at

    def sees(self, pattern: str) -> "re.Match[str] | None":
        return re.compile(pattern).match(self.text, skip_space(self.text, self.at))

    def skip(self, pattern: str) -> "re.Match[str] | None":
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def mark(self, mark: str) -> None:
        if not self.skip(re.escape(mark)):
            raise self.expected(mark)

    def expected(self, what: str) -> Stop:
        # What is left may be the first part of a name, or of a mark.
        if self.sees(r"""(?:[^\s<>\[\]{}"]*+|</?[^\s<>]*+|\[[A-Z_]*+)\s*+\Z"""):
            return Stop("truncated", _CUT, len(self.text))
        return Stop("syntax", f"expected {what}", skip_space(self.text, self.at))

    def name(self, pattern: str = f"({_NAME})") -> Call:
        if not (match := self.skip(pattern)):
            raise self.expected("the name of a tool")
        call = Call(match[1], lambda: match.start(1))
        self.reply.calls.append(call)
        return call

    def json(self) -> Node:
        if not self.sees(r"[\[{\"]"):
            raise self.expected("JSON")
        start = skip_space(self.text, self.at)
        self.at = value_end(self.text, start)
        node = self.reply.read(self.reply.text, start, self.at)
        if not node.document.has_value:
            fault = node.document.faults[0]
            self.at = start
            raise Stop("syntax", fault.message, fault.offset)
        if self.sees(r"""[\]}:]|,(?!\s*+(?:[\[{]|\Z))|["'][^"'\n]*+["']\s*+:"""):
            message = "the JSON was closed too early, and more follows it"
            raise Stop("syntax", message, skip_space(self.text, self.at))
        return node

    def calls(self) -> None:
        """Objects that hold their own names: one, a series, or an array."""
        while True:
            for item in self.json().items():
                providers.plain_call(item, self.reply)
            if not (self.skip(r"[;,](?=\s*+(?:[\[{]|\Z))") or self.sees(r"\{")):
                return

    def arguments(self, call: Call, end: str) -> None:
        """JSON, or nothing before `end`."""
        if not self.sees(end):
            call.take(self.json())
            if self.sees(r"[{,]"):
                raise Stop("syntax", "more follows the arguments", skip_space(self.text, self.at))

    def members(self, call: Call, key: str, close: str, end: str, *, padded: bool) -> None:
        """Values in XML are not escaped, so one ends only where the form can go on."""
        whole = self.reply.text
        opening = key.partition("(")[0]
        while member := self.skip(key):
            closing = re.compile(rf"{close}(?=\s*+(?:{opening}|{end}))").search(self.text, self.at)
            if not closing:
                raise Stop("truncated", _CUT, len(self.text))
            start, stop = self.at, closing.start()
            if inner := re.compile(rf"(?m)^{key}").search(self.text, start, stop):
                raise Stop("syntax", f"expected {close}", inner.start())
            if padded:  # The template puts a value on lines of its own.
                newline = "\r\n" if self.text.startswith("\r\n", start) else "\n"
                start += len(newline) * self.text.startswith(newline, start, stop)
                stop -= len(newline) * self.text.endswith(newline, start, stop)
            call.members.append((whole.part(*member.span(1)), whole.part(start, stop)))
            self.at = closing.end()
        if self.sees(rf"{opening}[^<>\n]*+(?:<[^<>]*+>?\s*+){{0,2}}\Z"):
            raise Stop("truncated", _CUT, len(self.text))


def _tool_call(cursor: Cursor, mark: str) -> None:
    """JSON (Hermes, Qwen, EXAONE, Kanana 2), functions (Qwen3-Coder), or keys and values."""
    closer = "</" + mark[1:]
    if cursor.sees(r"[\[{]"):
        cursor.calls()
    elif cursor.sees("<function="):
        while cursor.skip("<function="):
            _function(cursor, mark)
    else:  # HyperCLOVA X 32B, GLM
        call = cursor.name()
        key = r"<arg_key>([^<>\n]*+)</arg_key>\s*+<arg_value>"
        cursor.members(call, key, "</arg_value>", closer, padded=False)
    cursor.mark(closer)


def _function(cursor: Cursor, _mark: str) -> None:
    """Parameters (Qwen3-Coder), or JSON (Kanana 1.5, Llama 3.1)."""
    call = cursor.name()
    cursor.mark(">")
    if cursor.sees("<"):
        key = r"<parameter=([^<>\n]*+)>"
        cursor.members(call, key, "</parameter>", "</function>", padded=True)
    else:
        cursor.arguments(call, "</function>")
    cursor.mark("</function>")


def _mistral(cursor: Cursor, _mark: str) -> None:
    if cursor.sees(r"(?!\[[A-Z])[\[{]"):
        cursor.calls()
        return
    call = cursor.name()
    cursor.skip(r"\[CALL_ID\][\w-]*+")
    if not cursor.sees(r"\{"):
        cursor.mark("[ARGS]")
    cursor.arguments(call, r"\[TOOL_CALLS\]|</s>")


def _series(cursor: Cursor, _mark: str) -> None:
    if not cursor.sees("<function="):
        cursor.calls()


def _deepseek_calls(cursor: Cursor, _mark: str) -> None:
    while cursor.skip("<｜tool▁call▁begin｜>"):
        _deepseek_call(cursor, "")
    cursor.mark("<｜tool▁calls▁end｜>")


def _deepseek_call(cursor: Cursor, _mark: str) -> None:
    """V3 and R1 write the call's type first and fence the arguments. V3.1 does neither."""
    is_typed = cursor.skip(r"function<｜tool▁sep｜>(?!\s*+[{<])")
    call = cursor.name()
    if not is_typed:
        cursor.mark("<｜tool▁sep｜>")
    is_fenced = cursor.skip("```(?:json)?")
    cursor.arguments(call, "```|<｜tool▁call▁end｜>")
    if is_fenced:
        cursor.mark("```")
    cursor.mark("<｜tool▁call▁end｜>")


def _harmony(cursor: Cursor, mark: str) -> None:
    """A message of gpt-oss. It is a call if its header, on either side of the channel, says to."""
    cursor.at -= len(mark)
    if not (header := cursor.sees(r"[^\n{]{0,400}?<\|message\|>")):
        if mark.startswith("to="):  # The marks were stripped.
            name = r"to=functions\.([\w.-]{1,200}?)(?:commentary)? ?(?:json)?\s*+(?=\{|\w*+\Z)"
            cursor.arguments(cursor.name(name), r"<\|call\|>")
            return
        if cursor.sees(r"[^\n{]{0,400}+\Z"):
            raise Stop("truncated", "the text ends inside a header", len(cursor.text))
        raise Stop("syntax", "expected <|message|>", cursor.at + len(mark))
    recipient = r"to=(?!(?:assistant|python|browser|container)\b)(?:functions\.)?([^\s<]*+)"
    if to := re.compile(recipient).search(cursor.text, *header.span()):
        cursor.at = to.start()
        call = cursor.name(recipient)
        cursor.at = header.end()
        cursor.arguments(call, r"<\|(?:call|end)\|>")
    elif "analysis" in header[0]:
        if (end := cursor.text.find("<|end|>", header.end())) < 0:
            raise Stop("reasoning", "", len(cursor.text))
        cursor.at = end
    else:
        after = re.compile(r"<\|(?:start|channel)\|>").search(cursor.text, header.end())
        cursor.at = after.start() if after else len(cursor.text)


# Each opening mark, and the reader of what follows it.
FORMS: "dict[str, Callable[[Cursor, str], None]]" = {
    r"<(?:seed:)?tool_call>": _tool_call,
    r"<function=": _function,
    r"\[TOOL_CALLS\]": _mistral,
    r"<\|python_tag\|>": _series,
    r"(?:\A\s*+|assistant )-> tool/function_call": _series,  # HyperCLOVA X 14B
    r"<｜tool▁calls▁begin｜>": _deepseek_calls,
    r"<｜tool▁call▁begin｜>": _deepseek_call,
    r"<\|start\|>|<\|channel\|>|to=functions\.": _harmony,
}
_READERS = list(FORMS.values())
_OPENERS = ["<tool_call>", "<function=", "[TOOL_CALLS]", "<|python_tag|>", "<｜tool▁call▁begin｜>"]
_OPENERS += ["<|start|>", "<|channel|>"]
_BEGUN = tuple(mark[:n] for mark in _OPENERS for n in range(1, len(mark)))
# HyperCLOVA X 14B reasons in a turn of its own, which the prompt opens.
_NEXT_TURN = r"<\|im_end\|>\s*+<\|im_start\|>(?=assistant(?!/))"


@cache
def _events() -> "re.Pattern[str]":
    forms = "|".join(f"(?P<form{index}>{mark})" for index, mark in enumerate(FORMS))
    return re.compile(
        rf"(?<!`)(?:{forms}|(?P<thinks>{reasoning.OPENING})"
        rf"|(?P<answers>{reasoning.CLOSING}|{_NEXT_TURN}))"
        r"""|(?P<json>\{(?=\s*+(?:["'“‘]|\w++\s*+:|\Z))|\[(?=\s*+(?:\{|\Z)))"""
        rf"|(?P<closer>(?<!`)(?:{_CLOSERS}))"
    )


class Scan:
    """One pass over a text. JSON with no mark is the answer only where no mark is found."""

    def __init__(self, text: str, repair: bool) -> None:
        self._text = text
        self._repair = repair
        self._is_answering = False  # Until then, all may be reasoning that the prompt opened.
        self._next_mark = 0  # Up to here a search has found no mark, and is not made again.
        self._begin(int(text.startswith("\ufeff")))
        at = self._start
        while event := _events().search(text, at):
            at = max(self._step(event), event.end())
        if text.endswith(_BEGUN) and not any(call.fault for call in self._marked.calls[-1:]):
            self._marked.cut(_CUT)

    def _begin(self, at: int) -> None:
        self._start = at
        self._marked = Reply(self._text, self._repair)
        self._bare = Reply(self._text, self._repair)
        self._has_bare = False
        self._first_bare: int | None = None

    def reply(self) -> Reply:
        if self._has_bare and not self._marked.calls:
            for fault in self._marked.faults:
                self._bare.fail(fault.code, fault.message, fault.offset)
            return self._bare
        self._marked.passed_over = self._first_bare
        return self._marked

    def _step(self, event: "re.Match[str]") -> int:
        kind = event.lastgroup or ""
        if kind == "json":
            return self._json(event.start())
        if kind == "closer":
            if event[0].endswith(("tool_call>", "function>", "call▁end｜>")):
                self._marked.fail("syntax", f"{event[0]} closes no call", event.start())
        elif kind == "thinks":
            if not (closing := reasoning.closing_of(self._text, event)):
                return self._unclosed_reasoning()
            self._is_answering, self._start = True, closing.end()
            return closing.start() if closing[0].startswith("<|channel|>") else closing.end()
        elif kind == "answers":
            if not self._is_answering:
                self._begin(event.end())
            self._is_answering = True
        else:
            return self._form(_READERS[int(kind.removeprefix("form"))], event)
        return event.end()

    def _unclosed_reasoning(self) -> int:
        self._marked.cut("the text ends inside its reasoning")
        self._marked.ends_in_reasoning = True
        return len(self._text)

    def _form(self, reader: "Callable[[Cursor, str], None]", event: "re.Match[str]") -> int:
        reply = self._marked
        cursor, count = Cursor(reply, event.end()), len(reply.calls)
        self._is_answering |= event[0].endswith("function_call")
        try:
            reader(cursor, event[0])
        except Stop as stop:
            if stop.code == "reasoning":
                return self._unclosed_reasoning()
            return self._broken(reply, stop, count, event.start(), cursor.at)
        return cursor.at

    def _broken(self, reply: Reply, stop: Stop, count: int, start: int, at: int) -> int:
        """Notes a call that could not be read, and says where to read on."""
        text, code, message = self._text, stop.code, stop.message
        end = max(stop.offset, at)
        if not self._is_answering and (
            closing := re.compile(rf"\n(?:{reasoning.CLOSING})|{_NEXT_TURN}").search(
                text, start, end + 50
            )
        ):
            end = closing.start()  # A draft's open quote must not swallow the end of reasoning.
        elif code == "truncated":
            if re.search(rf"(?:{_CLOSERS}){_TURN_END}", text[max(at, len(text) - 200) :]):
                code, message = "syntax", "a string or a value is not closed before the call ends"
        elif end >= self._next_mark:
            # On to the call's own end, unless another call opens first.
            marks = "|".join([rf"(?P<closer>(?:(?:{_CLOSERS})\s*+)++)", *FORMS])
            mark = re.compile(marks).search(text, end)
            if mark and mark["closer"]:
                end = mark.end()
            else:
                self._next_mark = mark.start() if mark else len(text)
        if len(reply.calls) == count:
            name = re.compile(r"""["']name["']\s*+:\s*+["']([^"'\n]*+)["']""").search(
                text, start, end
            )
            reply.calls.append(Call(name[1] if name else "", lambda: start))
        call = reply.calls[-1]
        call.fault, call.source = Fault(code, "", message, stop.offset), text[start:end].strip()
        return end

    def _json(self, start: int) -> int:
        """A call with no mark, as Llama 3 writes it, or a provider's JSON among other text."""
        text, reply = self._text, self._bare
        before = text[max(self._start, start - 80) : start].rstrip(" \t")
        # In the middle of a sentence it is only spoken of.
        stands_alone = not before or before.endswith(("\n", "|>", "```json", "```"))
        is_first = not self._has_bare and start - self._start < 80 and not before.strip()
        if is_first:  # What opens the answer is no example, whatever marks may follow.
            reply = self._marked
        cursor, count = Cursor(reply, start), len(reply.calls)
        try:
            node = cursor.json()
            reply.is_stream |= bool(cursor.sees(r'\{\s*+"candidates"'))
            providers.take(node, reply)
            if len(reply.calls) > count and cursor.sees(r"[;,]\s*+\Z"):
                reply.cut("the text ends where another call should follow")
        except Stop as stop:
            end = max(stop.offset, cursor.at)
            is_series = self._has_bare or reply is self._marked
            if is_series or "name" in text[start : min(end, start + 80)]:
                end = self._broken(reply, stop, count, start, start)
            # Prose may leave a quote open, and no mark after it must go unread.
            mark = re.compile("|".join([*FORMS, reasoning.CLOSING])).search(text, start, end + 20)
            if mark and mark.start() < end and not (is_first and stop.code == "truncated"):
                end = mark.start()
            cursor.at = end
        if len(reply.calls) > count or reply.faults or reply.unfinished:
            if reply is self._marked:
                self._bare = self._marked
                return cursor.at
            self._has_bare |= stands_alone
            self._first_bare = start if self._first_bare is None else self._first_bare
        return cursor.at
