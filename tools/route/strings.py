"""Offers for strings that their shape or their marks show: addresses, codes, quotations."""

import re
from collections.abc import Iterator

from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.route import offers, vocabulary
from hangyeol.tools.route.offers import LABEL, MARGIN, MARKED, SHAPED, TYPED, Offer
from hangyeol.tools.route.request import FOREIGN, Request, Token
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.tool import DESCRIBED, Tool
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import units

FREE = frozenset({"text", "query", "title", "place", "person", "thing"})
_SHAPES = {
    "email": r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+",
    "phone": r"(?<![\w-])(?:\+82[- ]?|0)[0-9]{1,2}[- .]?[0-9]{3,4}[- .]?[0-9]{4}(?![\w-])",
    "url": r"(?<![\w@.])(?:https?://[!-~]*[\w/]|(?:[\w-]+\.)+(?:com|net|org|kr|io)(?:/[!-~]*[\w/])?)",
    "code": r"(?<![\w@.,:/-])(?:[0-9]{4}(?: [0-9]{4}){2,}|(?=[\w.-]*[0-9])\w+(?:[-.]\w+)*)"
    r"(?![\w@:/]|,[0-9])",
}


def offered(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    yield from _shaped(request, tool, slot)
    yield from _shown(request, slot)
    for at, token in enumerate(request.tokens):
        if token.kind == "quote":
            yield from _quoted(request, slot, at)
    if slot.kind in ("text", "title"):
        yield from _foreign(request, slot)
        yield from _cited(request, tool, slot)
        yield from _labelled(request, tool, slot)


def _shown(request: Request, slot: Slot) -> Iterator[Offer]:
    """One of the description's examples, or an amount in a unit that it names: 30평."""
    examples = {example.lower().replace(" ", ""): example for example in slot.examples}
    for phrase in request.find(examples) if slot.kind in ("thing", "code") else ():
        first, last = (request.tokens[phrase.places[at]] for at in (0, -1))
        if phrase.key.isascii() and (
            offer := offers.placed(
                request, slot, examples[phrase.key], (first.start, last.stop), TYPED
            )
        ):
            yield offer
    for phrase in request.find(slot.members) if slot.kind == "thing" and not slot.is_coded else ():
        start = request.tokens[phrase.places[0]].start
        said = request.text[start : start + len(phrase.key)]
        is_whole = start == 0 or not request.text[start - 1].isalnum()
        if is_whole and said.lower() == phrase.key:
            span = start, start + len(said)
            yield from filter(None, [offers.placed(request, slot, said, span, TYPED + MARGIN)])
    for piece in request.pieces if slot.kind == "thing" else ():
        if piece.kind == "amount" and (measure := units.measure(piece.value.unit)) not in (
            "",
            "count",
        ):
            shown = (
                units.named(word) or ""
                for word in vocabulary.korean(slot.description)
                + re.findall(r"\w+", slot.description)
            )
            if measure in map(units.measure, shown) or measure == slot.measure[0]:
                said = request.text[piece.start : piece.end]
                yield from filter(None, [offers.placed(request, slot, said, piece[:2], TYPED)])


def _shaped(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    kinds = [slot.kind] if slot.kind in _SHAPES else []
    if slot.kind in ("person", "thing", "place"):
        kinds = ["email"] if slot.kind != "place" else []
        kinds += ["phone"] * (slot.kind == "person") + ["code"] * ("pattern" in slot.schema)
        kinds = [kind for kind in kinds if kind not in tool.kinds]
    if slot.kind == "text" and slot.is_required:
        kinds = ["url"]
    for kind in kinds:
        matches = list(re.finditer(_SHAPES[kind], request.text, re.ASCII))
        if kind == "code":
            plates = list(vocabulary.pattern("requests", "plate").finditer(request.text))
            inside = {at for plate in plates for at in range(*plate.span())}
            matches = plates + [
                m for m in matches if m.start() not in inside and _is_code(request, m)
            ]
        for match in matches:
            forms = [match[0], match[0].upper(), re.sub("[- ]", "", match[0]), _dashed(match[0])]
            if vocabulary.pattern("slots", "digits").search(slot.description):
                forms = forms[2:3]
            value = next((f for f in forms if slot.accepts(f) and _is_like(f, slot, kind)), None)
            is_plain = kind == "code" and match[0].isdigit() and len(match[0]) < 4
            evidence = SHAPED - MARGIN if is_plain else TYPED + (kind == slot.kind != "code")
            evidence += MARGIN * 2 * ("pattern" in slot.schema or bool(slot.examples))
            if value and (offer := offers.placed(request, slot, value, match.span(), evidence)):
                if (
                    is_plain
                    and not request.text.startswith(
                        tuple(listed("slots", "numbering")), match.end()
                    )
                    and not slot.is_required
                    and not offers.label(request, slot, request.within(*match.span()))
                ):
                    continue
                after = max(offer.places) + 1
                numbering = request.places(listed("slots", "numbering")) & {after}
                yield offer._replace(places=offer.places | numbering)


def _dashed(number: str) -> str:
    return re.sub(r"^(02|0[0-9]{2})[ .]?([0-9]{3,4})[ .]?([0-9]{4})$", r"\1-\2-\3", number)


def _is_code(request: Request, match: re.Match[str]) -> bool:
    """5만원, 3시 and 10kg are no codes."""
    for piece in request.pieces:
        if piece.start <= match.start() and piece.end >= match.end() and piece.kind != "interval":
            unit = piece.value.unit if piece.kind == "amount" else ""
            is_longer = piece.end > match.end() and not piece.is_doubtful
            if (is_longer or units.measure(unit)) and unit not in listed("slots", "numbering"):
                return len(match[0]) > 5 and not units.measure(unit) == "money"
    return True


def _is_like(value: str, slot: Slot, kind: str) -> bool:
    """Whether a code is made as an example is: 123 is not yet ORD-123."""
    if kind != "code" or not slot.examples or "pattern" in slot.schema:
        return True

    def letters(code: str) -> bool:
        return re.sub("[^A-Za-z]", "", code)[:1].isupper()

    return any(
        letters(one) == letters(value) and abs(len(one) - len(value)) < 4 for one in slot.examples
    )


def _quoted(request: Request, slot: Slot, at: int) -> Iterator[Offer]:
    token = request.tokens[at]
    said = token.word.lemma.strip()
    if slot.kind not in FREE or not said or (slot.is_coded and not said.isascii()):
        return
    if token.word.lemma == request.text[token.start : token.stop] and slot.kind not in (
        "text",
        "title",
        "query",
    ):
        return  # Pasted text is no name.
    is_cited = bool(vocabulary.pattern("requests", "cited").match(request.text, token.stop))
    is_long = is_cited or len(said) > 20
    evidence = MARKED + MARGIN * slot.is_required
    evidence += (
        2 * MARGIN * (slot.kind == "text" if is_long else slot.kind not in ("person", "place"))
    )
    if offer := offers.placed(request, slot, said, (token.start, token.stop), evidence):
        yield offer


def _foreign(request: Request, slot: Slot) -> Iterator[Offer]:
    """A sentence in Latin letters is material, though no mark sets it apart."""
    for match in FOREIGN.finditer(request.text) if slot.kind == "text" and slot.is_required else ():
        places = request.within(*match.span())
        if all(request.tokens[at].kind != "quote" for at in places):
            yield Offer(slot, match[0], frozenset(places), MARKED)


def _cited(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    """엄마한테 [늦는다]고 보내줘: from the last word that is the request's own."""
    tokens = request.tokens
    for match in vocabulary.pattern("requests", "cited").finditer(request.text):
        if not (before := request.within(0, match.start())) or tokens[before[-1]].kind == "quote":
            continue
        last = first = before[-1]
        if request.text[match.end() :].lstrip().startswith(tuple(listed("requests", "heard"))):
            continue
        while first > 0 and not _ends_frame(request, tool, first - 1):
            first -= 1
        while first < last and tokens[first].kind in ("mark", "interjection"):
            first += 1
        said = request.text[tokens[first].start : match.start()].strip()
        is_named = (
            not tokens[last].is_verb
            or tokens[last].kind == "copula"
            or tokens[last].word.ending in group("to_do")
        )
        if is_named and request.text[match.start() - 1 : match.end()] in group("citing"):
            said = said[:-1]  # 우유 사기라고, where 사 오라고 is a verb's own ending
        places = frozenset(request.within(tokens[first].start, match.end()))
        if said and slot.accepts(said):
            evidence = MARKED + MARGIN * (slot.is_required + (slot.kind == "text"))
            yield Offer(
                slot, said, places, evidence + offers.label(request, slot, range(first, last + 1))
            )


def _ends_frame(request: Request, tool: Tool, at: int) -> bool:
    token = request.tokens[at]
    if token.kind in ("quote", "literal") or token.lemma in ".?!:\n":
        return True
    if not listed("requests", "addressing").isdisjoint(token.word.particles):
        return True
    is_asked = (
        token.is_verb
        and token.stance == "request"
        and token.word.use in ("bare", "then", "command")
    )
    is_own = (
        any(
            tool.weights.get(key, 0) >= DESCRIBED or (key in s.own_words and s.kind == "text")
            for key in token.keys
            for s in tool.slots
        )
        and case_of(token.word) != "subject"
    )
    has_time = not tool.kinds.isdisjoint(("day", "clock", "moment"))
    is_time = has_time and any(
        piece.kind == "when" and token.start < piece.end <= token.end for piece in request.pieces
    )
    is_code = (
        token.lemma.isascii()
        and token.lemma[-1:].isdigit()
        and any(slot.kind in ("code", "phone") for slot in tool.slots)
    )
    following = request.tokens[at + 1]
    ends_request = is_asked and not following.is_verb and (token.is_auxiliary or is_own)
    return (
        ends_request
        or is_time
        or (is_own and not token.is_verb)
        or (is_code and len(token.typed) > 3)
    )


def _labelled(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    """사유는 [가족 여행]입니다, 내용: [...]. It runs to the next label, or the sentence's end."""
    tokens = request.tokens
    for at in sorted(request.places(slot.words)):
        has_colon = request.text[tokens[at].end :].lstrip().startswith(":")
        first = at + 1 + has_colon
        if first >= len(tokens) or tokens[first].kind == "quote":
            continue
        if not (has_colon or _is_topic(tokens[at])):
            continue
        cues = (o.same for s in tool.slots for o in s.options)
        others = request.places(
            frozenset().union(*cues, *(s.words for s in tool.slots if s is not slot))
        )
        last = first
        for following in range(first + 1, len(tokens)):
            token = tokens[following]
            is_label = request.text[token.end :].startswith(":") or (
                _is_topic(token) and not has_colon
            )
            is_label = is_label or (tokens[following - 1].lemma == "," and not has_colon)
            if (following in others and is_label) or (not has_colon and token.lemma in ".?!\n"):
                break
            last = following
        said = request.text[tokens[first].start : tokens[last].end].strip()
        if not has_colon:
            said = vocabulary.pattern("requests", "tail").sub("", said, count=1)
        places = request.within(tokens[first].start, tokens[first].start + len(said))
        has_request = any(tokens[p].is_auxiliary and tokens[p].stance == "request" for p in places)
        if said and slot.accepts(said) and (has_colon or not has_request):
            yield Offer(slot, said, frozenset(places), MARKED + LABEL)


def _is_topic(token: Token) -> bool:
    return not token.is_verb and not listed("requests", "topic").isdisjoint(token.word.particles)
