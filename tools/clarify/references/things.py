"""A thing that can be pointed at: its name, and the entries that it lists."""

import re
from collections.abc import Container, Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import entry, is_genre, is_in, listed, needs_topic
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.korean.text import clean, encodable
from hangyeol.tools.korean.word import Word

Origin = Literal["document", "said", "reply", "tool", "proposal"]

[_TOO] = group("too")
_MOST_READ = 20_000  # characters of a text that are searched for a list
_CODE = r"(?m)```|[A-Za-z)'\"];$|[A-Za-z]\([a-z_, ]*\)[:{ ]"
_MARKED = r"(?m)^[ \t>*#]*(?:\d{1,2}[.)]|[-*•·①-⑩]|\w{1,4} ?\w?[:)])[ \t]*(\S.*)"
_NUMBERED = r"(?m)^[>*#]{0,6} ?(?:\d{1,2}[.)](?!\d)|[①-⑩])[ \t]*(\S.*)"
_BULLETED = r"(?m)^[ \t>]{0,12}(?:[-•·]|\* |\d{1,2}[.)] )[ \t]*(\w.*|[*\"'“‘\[].*)"
_LABELLED = r"[ \t>#]*(?:\*\*\S|\[[^\]]{1,12}\] ?\S|\w{1,6} ?\w?[:)] |\w{1,3} ?\d+\. )"


class Thing(NamedTuple):
    name: str
    text: str
    turn: int | None  # None for a document
    origin: Origin
    head: str = ""  # the noun that says what kind of thing it is
    words: frozenset[str] = frozenset()
    first_turn: int = 0  # of its first version, or of the message that it is attached to
    request: str = ""  # that it answers
    items: tuple[str, ...] = ()
    are_options: bool = False  # its items came together, and each stands alone
    is_loose: bool = False  # its items are options only by their look, so an edit takes them all

    @property
    def is_document(self) -> bool:
        return self.origin == "document"

    @property
    def kinds(self) -> set[str]:
        """Its head, and the head without a 도 that may be no part of it: 봄 시도 써줘."""
        return {self.head, self.head.removesuffix(_TOO)} - {""}

    def asks_about(self, request: Utterance) -> bool:
        """Whether it only asks what is wanted. A drafted message may end in a question too."""
        text = self.text.strip()
        if len(text) > 80 or "\n" in text:
            return False
        if not text.endswith("?"):  # 네, 내용을 붙여 주세요
            wants = text.rstrip(".!~ ").replace(" ", "").endswith(tuple(listed("asking_for")))
            return wants and len(text) < 35 and not re.search(r"[.!] ", text[6:])
        which = any(piece.startswith(tuple(listed("asking"))) for piece in text.split())
        is_drafted = request.jobs[:1] in (["create"], ["edit"], ["study"])
        if re.search(r"[.!?] |, .*, ", text[12:]) and not which:
            return False  # It answers first, and then offers more.
        return (
            which
            or len(text) < 10
            or (text.endswith(tuple(listed("proposing"))) and not is_drafted)
        )

    def mentions(self, noun: str) -> bool:
        return noun in self.text.lower() or noun in self.request.lower()


def document(name: str, content: str, kinds: Iterable[str] = (), turn: int = -1) -> Thing:
    name = encodable(name)  # Not composed: the caller looks the document up by it.
    parts = re.findall(r"[^\W_]+", clean(name).lower())
    stem = parts[:-1] if "." in name and len(parts) > 1 else parts
    head = next((part for part in reversed(stem) if kinds == () or not part.isdigit()), name)
    return Thing(name, clean(content), None, "document", head, frozenset((*parts, *kinds)), turn)


def named(
    request: Utterance, text: str, turn: int, origin: Origin, known: Container[str] = ()
) -> Thing:
    """A result takes its name from the noun phrase that was asked for, or else from the request."""
    objects = request.objects
    asked = [clause.predicate for clause in request.asked if clause.predicate]
    if asked:  # 회의록 보고 공지 써줘 makes a 공지.
        making = [each for each in asked if request.verbs.job(each.lemma) == "create"]
        verb = request.words[(making or asked)[0].first]
        objects = [word for word in objects if word.start < verb.start] or objects
        if verb.kind == "noun" and is_genre(verb) and request.jobs[0] == "create":
            objects = [*objects, verb]  # 답례 문자 부탁해
    specific = [word for word in objects if not is_in(word, "thing", "asking")] or objects
    made = [verb[:-2] for verb in request.asked_verbs if len(verb) > 3 and "study" in request.jobs]
    words = {word.lemma.lower() for word in request.nouns} | set(made)
    spoken = " ".join((request.text or text)[:200].split())
    name, kind, head = spoken if len(spoken) < 25 else spoken[:24] + "…", "", None
    if specific:
        first = head = specific[-1]
        for word in reversed(specific[-3:-1]):
            if not word.particles and not request.text[word.end : first.start].strip():
                first = word
        kind = head.lemma.lower()
        short = kind.removesuffix(_TOO)  # 봄 시도, after a 가을 시
        stop = head.stop - (short != kind and short in known)
        kind = short if short in known else kind
        if request.jobs or not request.is_question:
            name = request.text[first.start : stop]
            name = " ".join([name, *made[:1]]) if not name.endswith(tuple(made)) else name
        words |= {kind, *(w for w in request.text[: first.start].split()[-1:] if len(w) == 1)}
    thing = Thing(name, text, turn, origin, kind, frozenset(words), turn, request.whole)
    if origin == "said":
        return thing._replace(items=items_of(text, False))
    return _with_items(thing, request, head)


def _with_items(thing: Thing, request: Utterance, head: Word | None) -> Thing:
    """Finds its entries, and whether they are options to choose from."""
    text = thing.text
    several = request.has("several") or _counts_several(request, head)
    several = several and not request.has("just_one")
    # The reply may offer a choice that nobody asked for: 찌개, 파스타, 초밥 어떠세요?
    ends = text[:60].partition("\n")[0] + text[-30:]
    several = several or (
        any(word in ends for word in listed("offering"))
        and (len(items_of(text, False)) > 1 or (request.is_question and text.count(", ") > 1))
    )
    items = items_of(text, several)
    asks_which = request.has("which")
    choosable = head is not None and is_in(head, "choosable")
    if choosable and len(items) < 2 and not asks_which:
        items = enumerated(text)
    if len(items) > 1 and (several or choosable or asks_which) and "```" not in text:
        is_loose = len(request.text) > 60 and not (choosable or _counts_several(request, head))
        return thing._replace(items=items, are_options=True, is_loose=is_loose)
    # A question may be answered with a choice, unless it asks for an explanation.
    if _is_open_question(request, head) and (entries := enumerated(text)):
        return thing._replace(items=entries, are_options=True, is_loose=True)
    return thing._replace(items=items)


def _is_open_question(request: Utterance, head: Word | None) -> bool:
    pairs = pairwise(request.words)
    defines = any(is_in(one, "asking") and other.kind == "copula" for one, other in pairs)
    if defines or request.has("explains") or request.material:
        return False
    if request.asked:
        return request.jobs[0] == "other" and not request.tools.isdisjoint(("검색", "결과_표시"))
    return request.is_question or not (head and needs_topic(head))  # 읽을 만한 소설 좀


def _counts_several(request: Utterance, head: Word | None) -> bool:
    """Whether a count stands beside what is asked for: 문구 세 개, 세 가지 문구."""
    at = request.words.index(head) if head else 0
    return any(
        one.kind == "number" and is_in(other, "counts_options") and case_of(other) != "by"
        for one, other in pairwise(request.words[max(at - 3, 0) :])
        if one.lemma not in group("one") | {"1"}
    )


def is_code(text: str) -> bool:
    return bool(re.search(_CODE, text[:_MOST_READ]))


def _prose(text: str) -> str:
    return "\n".join(text[:_MOST_READ].split("```")[::2])


def items_of(text: str, expected: bool) -> tuple[str, ...]:
    """The entries of a list. Where several were `expected`, lines or commas may part them too."""
    text = _prose(text)
    ways = [
        re.findall(_NUMBERED, text),
        _lettered(text),
        re.findall(_BULLETED, text),
        _inline(text),
    ]
    if expected:
        lines = [line for line in text.splitlines() if line.strip()]
        sentences = re.split(r"(?<=[.!?])\s+", text.strip())
        ways += re.findall(_MARKED, text), lines, text.split(", "), sentences
    return tuple(item.strip(" *") for item in next((way for way in ways if len(way) > 1), ()))


def _lettered(text: str) -> list[str]:
    """A안은 가이고, B안은 나입니다."""
    pieces = re.split(rf"(?<![A-Za-z])([A-E])(?= ?(?:{'|'.join(entry('ordinal'))}))", text)
    letters = "".join(pieces[1::2])
    count = next(n for n in range(5, -1, -1) if letters.startswith("ABCDE"[:n]))
    items = zip(letters[:count], pieces[2::2], strict=False)
    return [letter + rest.strip().partition("\n\n")[0].strip(" ,*#[") for letter, rest in items]


def _inline(text: str) -> list[str]:
    """A list on one line: 1) 가 2) 나, or 첫째, 가. 둘째, 나."""
    words = entry("ordinals_short")
    pieces = re.split(rf"(?<!\S)(\d[.)]|(?:{'|'.join(words)}),) ", text)
    marks = enumerate(pieces[1::2])
    in_order = all(mark[:-1] in (str(at + 1), *words[at : at + 1]) for at, mark in marks)
    return [piece.strip(" ,./\n") for piece in pieces[2::2]] if in_order else []


def enumerated(text: str) -> tuple[str, ...]:
    """Entries told by their look: a list, a table, labelled lines, or a run of commas."""
    if "```" in text:
        return ()
    text = text[:_MOST_READ]
    lines = [line.strip() for line in text.splitlines() if re.match(_LABELLED, line)]
    pieces = re.split(r"(?<=[.!?])\s|\n", text.strip(), maxsplit=1)[0].split(", ")
    is_run = len(pieces) > 2 and all(len(piece.split()) < 4 for piece in pieces[1:-1])
    rows = [line.strip("| ") for line in text.splitlines() if line.startswith("|")]
    found = items_of(text, False) or tuple(rows[2:])
    if len(found) < 2:
        found = tuple(lines if len(lines) > 1 else pieces if is_run else ())
    return tuple(each.replace("**", "") for each in found)
