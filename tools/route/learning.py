"""What past calls teach about the words of one request.

A log has mistakes in it. So one line counts only as far as its own text bears it out, and it
takes two lines that agree to say what a word stands for, or to teach the verb of a grave deed.
"""

import copy
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from hangyeol.tools.route import vocabulary
from hangyeol.tools.route.fit import Fit
from hangyeol.tools.route.log import Entry
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import EACH, TIMES, Slot
from hangyeol.tools.route.tool import DESCRIBED, EXCUSED, NEAR, Tool
from hangyeol.tools.route.vocabulary import listed

_FEW = 12  # So few lines are all read. Of more, so many for each word of the request.
_LONGEST = 300
_AGREEING = 2
_NO_CLOCK = datetime(2000, 1, 1)


class Lesson(NamedTuple):
    """What one line shows."""

    keys: frozenset[str]  # all its words
    words: frozenset[str]  # those that the definition does not explain
    verbs: frozenset[str]
    codes: frozenset[tuple[str, str, Any]]  # a slot, a word, and the value that it may stand for
    values: frozenset[tuple[str, str, Any]]  # the same, for a value that is spelt as it was said
    labels: frozenset[tuple[str, str]]  # a slot, and a word beside its value
    is_borne_out: bool  # it has arguments, and each can be seen in its text


class Teacher:
    def __init__(self, entries: Sequence[Entry], read: Callable[[str, datetime], Request]) -> None:
        self._read = read
        self._lines: dict[str | None, dict[str, Entry]] = {}
        for entry in reversed(entries):  # The latest first. A line that is repeated counts once.
            if entry.text.strip() and len(entry.text) <= _LONGEST:
                self._lines.setdefault(entry.name, {}).setdefault(_squeezed(entry.text), entry)
        self._lessons: dict[int, Lesson] = {}

    def words(self, name: str) -> set[str]:
        """Roughly the words of a tool's calls, by which it may become a candidate."""
        lines = self._lines.get(name, {}).values()
        return {word for entry in lines for word in vocabulary.korean(entry.text)}

    def refuses(self, request: Request) -> bool:
        """Whether no tool fitted these very words, and none did later."""
        said = _squeezed(request.text)
        found = [lines[said] for lines in self._lines.values() if said in lines]
        return bool(found) and max(found).name is None

    def taught(self, tool: Tool, request: Request) -> Tool:
        """The tool, with what its past calls say of this request's words."""
        lessons = [self._lesson(entry, tool) for entry in self._like(request, tool.name)]
        if not lessons:
            return tool
        others = [entry.text for entry in self._like(request, None)]
        view = copy.copy(tool)
        trusted = [lesson for lesson in lessons if lesson.is_borne_out]
        counts = Counter(word for lesson in lessons for word in lesson.words)
        shown = {word for lesson in trusted for word in lesson.words}
        coded = {word for lesson in lessons for _, word, _ in lesson.codes}
        view.weights = {
            word: DESCRIBED if count >= _AGREEING else NEAR if word in shown else EXCUSED
            for word, count in counts.items()
            if word not in coded and count > sum(word in text for text in others)
        } | tool.weights
        verbs = Counter(verb for lesson in lessons for verb in lesson.verbs)
        view.learnt_verbs = {verb for verb, count in verbs.items() if count >= _AGREEING}
        # A verb that names another deed takes two lines, however sound one is.
        if not tool.is_grave:
            shown = {verb for lesson in trusted for verb in lesson.verbs}
            view.learnt_verbs |= {
                v for v in shown if vocabulary.deeds(v).isdisjoint(listed("deeds", "grave"))
            }
        view.learnt_values, names = {}, set[tuple[str, str]]()
        codes = Counter(code for lesson in lessons for code in lesson.codes)
        values = Counter(value for lesson in lessons for value in lesson.values)
        for (slot, word, value), count in (codes | values).items():
            uses = sum(word in lesson.keys for lesson in lessons)
            is_spelt = (slot, word, value) in values
            if count >= _AGREEING and 3 * count >= 2 * uses:
                view.learnt_values.setdefault(slot, {})[word] = value
            elif is_spelt and count == uses:
                names.add((slot, value))
        labels = {label for lesson in trusted for label in lesson.labels}
        view.slots = [_labelled(slot, labels, names) for slot in tool.slots]
        return view

    def _like(self, request: Request, name: str | None) -> list[Entry]:
        lines = self._lines.get(name, {})
        if len(lines) <= _FEW:
            return list(lines.values())
        found: dict[int, Entry] = {}
        for at, token in enumerate(request.tokens):
            if at not in request.idle and token.kind != "number":
                start = token.typed[:2] if token.is_verb else token.key
                like = (entry for said, entry in lines.items() if start in said)
                found |= {entry.line: entry for entry, _ in zip(like, range(_FEW), strict=False)}
        return list(found.values())

    def _lesson(self, entry: Entry, tool: Tool) -> Lesson:
        if entry.line not in self._lessons:
            fit = Fit(self._read(entry.text, entry.now or _NO_CLOCK), tool)
            self._lessons[entry.line] = _lesson(fit, entry.arguments)
        return self._lessons[entry.line]


def _labelled(slot: Slot, labels: set[tuple[str, str]], names: set[tuple[str, str]]) -> Slot:
    view = copy.copy(slot)
    view.labels = slot.labels.union(word for name, word in labels if name == slot.name)
    view.past_values = {value for name, value in names if name == slot.name}
    return view


def _squeezed(text: str) -> str:
    return "".join(text.lower().split()).rstrip(".!~")


def _logged(value: Any, path: Sequence[str]) -> Iterator[Any]:
    if not path:
        yield from [value] * isinstance(value, str | int | float)
    elif path[0] == EACH:
        for item in value if isinstance(value, list) else ():
            yield from _logged(item, path[1:])
    elif isinstance(value, dict) and path[0] in value:
        yield from _logged(value[path[0]], path[1:])


def _lesson(fit: Fit, arguments: dict[str, Any]) -> Lesson:
    request, tokens = fit.request, fit.request.tokens
    logged = [(slot, value) for slot in fit.tool.slots for value in _logged(arguments, slot.path)]
    right = [o for o in fit.taken if (o.slot, o.value) in logged or o.slot.kind in TIMES]
    left = fit.unexplained() | {at for o in fit.taken if o not in right for at in o.places}
    unheard: list[tuple[Slot, Any]] = []
    values, labels, spelt = set(), set(), set(fit.used)
    for slot, value in logged:
        at = request.text.find(value) if isinstance(value, str) and value else -1
        if at >= 0 and slot.kind not in TIMES:
            places = request.within(at, at + len(value))
            left -= set(places)
            spelt |= set(places)
            labels |= (
                {
                    (slot.name, p)
                    for p in (places[0] - 1, places[-1] + 1)
                    if 0 <= p < len(tokens) and p not in request.idle
                }
                if places
                else set()
            )
            if slot.kind != "text" and places and request.typed(places) == value:
                values.add((slot.name, _squeezed(value), value))
        elif not any(
            offer.slot is slot for offer in right if offer.value == value or slot.kind in TIMES
        ):
            if value != slot.schema.get("default", ...):
                unheard.append((slot, value))
    left = {at for at in left if tokens[at].kind not in ("number", "quote", "literal")} - set(
        request.stops
    )
    keys = {tokens[at].key for at in left}
    codes = {(s.name, key, value) for s, value in unheard if s.kind not in TIMES for key in keys}
    is_whole = not unheard
    verbs = {tokens[at].key for at in fit.deeds if at not in fit.used}
    narrowing = listed("requests", "denying") | listed("requests", "vague")
    return Lesson(
        frozenset(phrase.key for phrase in request.phrases),
        frozenset(keys - narrowing if is_whole else ()),
        frozenset(verbs if is_whole else ()),
        frozenset(codes),
        frozenset(values),
        frozenset(
            (name, tokens[at].key)
            for name, at in labels
            if at not in spelt and at not in fit.weights
        ),
        bool(logged) and is_whole and not request.stops,
    )
