"""One pass over a reply, listing the fenced blocks and bracketed spans that may hold its JSON."""

import re

from hangyeol.tools.jsons.brackets import next_mark, skip_space, span_end
from hangyeol.tools.jsons.grammar import members_end
from hangyeol.tools.jsons.reasoning import CLOSING, OPENING, closing_of
from hangyeol.tools.jsons.strings import Stop

_KEY = r"""(?:"[^"\n\[\]{}]{1,80}+"|'[^'\n\[\]{}]{1,80}+')[ \t]*+:"""
_COMMENT = r"//[^\n]*+|/\*(?:[^*`~]++|\*(?!/))*+\*/"
_EVENT = re.compile(
    r"(?P<fence>`{3,}+|~{3,}+)"
    rf"|(?<!`)(?:(?P<thinks>{OPENING})|(?P<answers>{CLOSING}))"
    r"|(?P<open>(?:[\[{]\s*+)++)|(?P<close>[\]}])"
    rf"|(?P<key>{_KEY})|(?P<gap>\n\r?\n)"
)
# The rest are compiled when a text first needs them, to keep the start quick.
_OBJECT = (
    r"""["'“‘}]|\\"|/[/*]|[\w$.-]*+\s*+\Z|[\w$.-]++\s*+:(?![<>^.,]|\w{1,3}\}(?<=[a-z]\}))"""
    r"""|\w[\w ]{0,40}+[:=]\s*+["'\d]"""
)
_ARRAY = (
    r"""["'“‘\]]|\\"|/[/*]|[\w.+-]*+\s*+\Z"""
    r"|(?:-?\d[\d.]*+(?:[eE][+-]?\d++)?|true|false|null|True|False|None|NaN|-?Infinity)"
    r"""(?:\s*+[,\]]|\s++(?:["/]|-?[\d.]++[\s,\]]))"""
)
# Citations, intervals, check boxes, subscripts, and a bracket that is quoted to speak of it.
_PROSE = (
    r"\[\d{1,4}\]|\[\[\d{1,4}\]\]|\[\d{1,4}, ?pp?\.[^\[\]\n]*+\]|\[-?[\d.]++, ?[\w.∞+-]++\)"
    r"""|(?<=[-*+.] )\[ \](?= \S)|(?<=[A-Za-z0-9_\])])\[(?:["'][\w -]*+["'])?\]"""
    r"|(?<=[A-Za-z_])\[\d{1,4}(?:, ?\d{1,4})++\]"
    r"""|(?<=(["'`]))[\[{]\1(?![\w$@#])"""
)
_INFO = r"[ \t]*+([\w+#.-]*+)"
_TAIL = rf"[ \t]*+[\]}}]|\s*+(?:(?P<more>,\s*+{_KEY})|,?\s*+[\]}}])"
# How further members begin, and a short run of them that is closed although it is not JSON.
_MORE = {
    "}": r"""\s*+,?\s*+(?=(?:[\w$-]++|["'“‘][^"'”’\n]{1,80}+["'”’])[ \t]*+:)""",
    "]": r"""\s*+(?:,\s*+|(?=["'“‘]))""",
}
_LOOSE_MORE = {"}": r"[^{}`\n]{1,200}+\}", "]": r"[^\[\]{}`\n]{1,200}+\]"}
_SCALAR = r"""(?:"(?:[^"\\\n]++|\\.)*+"|[\w.+-]++)"""
_MEMBERS = rf"\s*+{_SCALAR}(?:\s*+,\s*+{_KEY}\s*+{_SCALAR})*+(?P<closed>\s*+\}})?"
# What may stand before the JSON in a fence of another language: a label, a fence, or "name =".
_LEAD = r"(?:`*+json\s++|(?:\w++ )?\w++ ?= ?)?(?=[\[{])"
_JSON_MARKS = ("", "json", "jsonc", "json5")


class Span:
    """`fence` is the whole block, for a span that is the content of one."""

    __slots__ = ("end", "fence", "start")

    def __init__(self, start: int, end: int, fence: tuple[int, int] | None = None) -> None:
        self.start = start
        self.end = end
        self.fence = fence


class Scan:
    """Each list is in the order of the text, and only `blocks` and `spans` are candidates.

    `wrecks` may be an answer that lost its head, or that was cut off in another kind of fence.
    `asides` are other fences, unclosed reasoning, and what may be a citation or a short array.
    """

    def __init__(self, text: str, start: int, *, lists: bool) -> None:
        self.text = text
        self.lists = lists  # An array is asked for, so [a, b] is a try at one.
        self.blocks: list[Span] = []
        self.spans: list[Span] = []
        self.wrecks: list[Span] = []
        self.asides: list[Span] = []
        self._start = start
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._loose: list[int] = []  # Open brackets of this paragraph that look like prose.
        self._keys_end = start  # Members up to here were seen not to end in a brace.
        self._more_end = start  # The same, for what follows a span.
        at = start
        while event := _EVENT.search(text, at):
            at = self._step(event)

    def _step(self, event: "re.Match[str]") -> int:
        kind = event.lastgroup
        if kind == "open":
            return self._open(event)
        if kind == "close":
            return self._close(event)
        if kind == "key":
            return self._key(event)
        self._loose.clear()
        if kind == "fence":
            return self._fence(event)
        if kind == "answers":  # Some chat templates put the opening mark in the prompt.
            self.blocks, self.spans, self.wrecks, self.asides = [], [], [], []
        return self._reasoning(event) if kind == "thinks" else event.end()

    def _match(self, pattern: str, at: int) -> "re.Match[str] | None":
        if pattern not in self._patterns:
            self._patterns[pattern] = re.compile(pattern)
        return self._patterns[pattern].match(self.text, at)

    def _before(self, at: int, space: str = " \t\r\n") -> str:
        """The last character before `at` that is not in `space`; a newline at the very start."""
        while at > self._start and self.text[at - 1] in space:
            at -= 1
        return self.text[at - 1] if at > self._start else "\n"

    def _reasoning(self, event: "re.Match[str]") -> int:
        if closing := closing_of(self.text, event):
            return closing.end()
        self.asides.append(Span(event.start(), len(self.text)))
        return len(self.text)

    def _open(self, event: "re.Match[str]") -> int:
        text, start = self.text, event.start()
        if prose := self._match(_PROSE, start):
            if self.lists and self._before(start) in ":=":
                self.asides.append(Span(start, prose.end()))
            return prose.end()
        if not self._match(_OBJECT if event[0].rstrip()[-1] == "{" else _ARRAY, event.end()):
            self._loose += (start + n for n, mark in enumerate(event[0]) if mark in "[{")
            return event.end()
        if self._loose and text[self._loose[-1]] == "[" and self._before(start) == ",":
            return self._rest_of_loose(start)
        end = span_end(text, start)
        if text[start] == "[" and self._match(r"\((?:\w+:|[/#.]|\S{1,200}?\.\w)", end):
            return end  # The text of a link.
        return self._add(start, end)

    def _close(self, event: "re.Match[str]") -> int:
        """A span inside brackets that are not JSON is a piece of something broken."""
        text, end = self.text, event.end()
        if not self._loose or text[self._loose[-1]] + event[0] not in ("{}", "[]"):
            return end
        start = self._loose.pop()
        holds_span = self.spans and self.spans[-1].start > start
        if holds_span or (self.lists and self._match(r"\[[^\[\],]*+,[^\[\]]*+\](?!\()", start)):
            return self._add(start, end)
        return end

    def _key(self, event: "re.Match[str]") -> int:
        """A key outside any span belongs to a document whose opening is broken or missing."""
        start, end = event.span()
        if self._loose and self._before(start) in ",.;{[\n":
            return self._rest_of_loose(start)
        if self._before(start, " \t") in ",\n" and next_mark(self.text, end) in ("{", "["):
            return self._add(start, span_end(self.text, end))
        if self._may_be_headless(start) and (members := self._match(_MEMBERS, end)):
            if members["closed"]:
                self.wrecks.append(Span(start, members.end()))
                return members.end()
            self._keys_end = members.end()
        return end

    def _may_be_headless(self, start: int) -> bool:
        return bool(self.blocks or self.spans) and start >= self._keys_end

    def _rest_of_loose(self, at: int) -> int:
        start = self._loose[-1]
        return self._add(start, span_end(self.text, at, inside=self.text[start]))

    def _add(self, start: int, end: int) -> int:
        end = self._series_end(start, end)
        # More members or brackets straight after it show that the span closed too early.
        while further := self._further(end):
            end = further
        while self.spans and self.spans[-1].start >= start:
            self.spans.pop()
        while self._loose and self._loose[-1] >= start:
            self._loose.pop()
        self.spans.append(Span(start, end))
        return end

    def _further(self, end: int) -> int | None:
        """The end of the members or brackets that carry on from a span, if any do."""
        text = self.text
        if tail := self._match(_TAIL, end):
            return span_end(text, tail.end(), inside="{") if tail["more"] else tail.end()
        if end < self._more_end:
            return None
        for closer, opening in _MORE.items():
            if not (more := self._match(opening, end)):
                continue
            try:
                return members_end(text, more.end(), closer)
            except Stop as stop:
                self._more_end = max(self._more_end, stop.offset)
                is_cut = stop.code == "truncated"
            if "," not in more[0] or closer == "]" != text[end - 1]:
                continue
            if loose := self._match(_LOOSE_MORE[closer], more.end()):
                return loose.end()
            if is_cut and (closer == "}" or text.startswith('], "', end - 1)):
                return len(text)
        return None

    def _series_end(self, start: int, end: int) -> int:
        """Documents with commas between them, from the start of a line, are a broken array."""
        text = self.text
        if text[end : end + 1] != "," or self._before(start, " \t") != "\n":
            return end
        while more := self._match(r",\s*+(?:(?P<next>(?=[\[{]))|(?:\.{3}|…)?\s*+\Z)", end):
            if more["next"] is None:
                return more.end()
            if text[more.end()] != text[start]:
                break
            end = span_end(text, more.end())
        return end

    def _fence(self, event: "re.Match[str]") -> int:
        text, start, marks = self.text, event.start(), event[0]
        starts_line = self._before(start, " \t") == "\n"
        if marks[0] == "~" and not starts_line:
            return event.end()
        info = self._match(_INFO, event.end())
        assert info  # It matches the empty string.
        language, body = info[1].lower(), info.end()
        if not self._match(r"[ \t\r]*+(?:[\n\[{]|\Z)", body):
            if inline := self._match(r"[^`\n]*+`{3,}", body):
                return inline.end()
            if not starts_line:
                return event.end()  # Prose that speaks of a fence.
            body = _line_end(text, body)
        first = skip_space(text, body)
        if first == len(text) and self._is_cut_opening(start, language):
            self.blocks.append(Span(first, first, (start, first)))
            return first
        opening = self._match(rf"(?:(?:{_COMMENT})\s*+)*+(?=[\[{{])", first)
        if language in _JSON_MARKS and opening:
            return self._block(event, first, opening.end())
        run = rf"(?<!{marks[0]}){marks[0]}{{{len(marks)},}}+"
        closing = re.compile(rf"{run}(?=[ \t\r]*+$)", re.MULTILINE).search(text, body)
        end = closing.start() if closing else len(text)
        if language and language in _JSON_MARKS:
            self.wrecks.append(Span(first, end))
        elif not closing and (self.blocks or self.spans) and (lead := self._match(_LEAD, first)):
            self.wrecks.append(Span(lead.end(), end))
        else:
            self.asides.append(Span(first, end))
        return closing.end() if closing else len(text)

    def _is_cut_opening(self, start: int, language: str) -> bool:
        """Whether a fence that ends the text was to hold the answer, and is no stray closing."""
        if language:
            return "json".startswith(language)
        return self._before(start) == ":"

    def _block(self, event: "re.Match[str]", first: int, bracket: int) -> int:
        text, mark = self.text, event[0][0]
        end = span_end(text, bracket, fenced=True)
        run = rf"(?<!{mark}){mark}{{3,}}+"
        closing = self._match(rf"\s*+({run})", end) or re.compile(
            rf"(?:^[ \t]*+|(?={run}[ \t\r]*+$))({run})|(?={CLOSING})", re.MULTILINE
        ).search(text, end)
        if closing:
            end = closing.start()
            # With a language after it, the fence opens the next block and this one was left open.
            after = end if self._match(r"[A-Za-z]++\r?\n", closing.end()) else closing.end()
        else:
            after = len(text)
            if not self._match(r"""\s*+(?!,|/[/*])[^\[\]{}"]*+\Z""", end):
                end = after  # What follows is more than a closing remark.
        if not self._match(r"\{+[^\W\d]\w*+\}+\s*+(?:```|~~~)", first):
            self.blocks.append(Span(first, end, (event.start(), after)))
        return after


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end
