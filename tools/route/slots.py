"""A tool's schema as a flat list of places for values, and what each one takes."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hangyeol.tools import lexicon
from hangyeol.tools.route import options, vocabulary
from hangyeol.tools.route.options import Option
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import units

Schema = dict[str, Any]
EACH = "\0"  # in a path: every item of an array

_DEEPEST = 4
_PHYSICAL = ("area", "length", "weight", "volume")
_FORMATS = {"date": "day", "time": "clock", "date-time": "moment", "email": "email", "uri": "url"}
_LIMITS = ("pattern", "minimum", "maximum", "minLength", "maxLength", "multipleOf")
_LAYOUT = re.compile(
    r"(?i)(?<![a-z])(?:(?:yy(?:yy)?[-./]?)?mm(?:[-./]?dd)?[T ]?)?(?:hh:?mm(?::?ss)?)?(?![a-z])"
)
_FIELDS = {"yyyy": "%Y", "yy": "%y", "dd": "%d", "hhmm": "%H%M", "hh:mm": "%H:%M", "ss": "%S"}
_LAYOUTS = {
    "day": ("%Y-%m-%d", "%Y%m%d", "%Y.%m.%d", "%Y/%m/%d"),
    "clock": ("%H:%M:%S", "%H:%M", "%H%M"),
    "month": ("%Y-%m", "%Y%m"),
    "moment": ("%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"),
}
_SAMPLE = {"%Y": "2024", "%m": "11", "%d": "25", "%H": "13", "%M": "30", "%S": "00"}
TIMES = frozenset(_LAYOUTS)


class Slot:
    def __init__(
        self, path: tuple[str, ...], schema: Schema, needed: tuple[bool, ...], core: frozenset[str]
    ) -> None:
        self.path, self.schema, self.core = path, schema, core
        self.needed = needed  # for each step of the path, whether its object requires it
        self.is_required = all(needed)
        self.is_many = EACH in path
        self.key = next((step for step in reversed(path) if step != EACH), "")
        self.name = ".".join(step for step in path if step != EACH)
        self.description = str(schema.get("description") or "")
        self.type = schema.get("type", "string")
        # One string may hold several values, with commas between.
        self.is_joined = (
            self.type == "string"
            and not self.is_many
            and bool(vocabulary.pattern("slots", "joined").search(self.description))
        )
        self.is_many |= self.is_joined
        self.past_values: set[str] = set()
        self._shared = frozenset[str]()

    @cached_property
    def examples(self) -> list[str]:
        shown = self.schema.get("examples")
        found = [
            str(one) for one in (shown if isinstance(shown, list) else ()) if isinstance(one, str)
        ]
        for match in vocabulary.pattern("slots", "examples").finditer(self.description):
            listing = re.split(r"[,/]| or ", match[1] or match[2])
            found += [re.sub(r"^[\s'\"]+|['\"]?(?: \S| etc)?\s*$", "", one) for one in listing]
        return [one for one in found if one]

    @cached_property
    def label(self) -> str:
        """The description up to where it goes into values or formats."""
        plain = vocabulary.pattern("slots", "examples").sub("", self.description)
        return re.split(r"[:(=]|\.(?: |$)", plain)[0].strip()

    @cached_property
    def own_words(self) -> frozenset[str]:
        return vocabulary.said(vocabulary.terms(self.name))

    @cached_property
    def words(self) -> frozenset[str]:
        """What people may call it."""
        has_values = "enum" in self.schema and bool(re.search("[,/]", self.label))
        return self.own_words | vocabulary.said(vocabulary.terms("" if has_values else self.label))

    @cached_property
    def labels(self) -> frozenset[str]:
        """Those of its words that tell it from the tool as a whole."""
        described = (
            self.words if self.label.count(" ") < 4 or not self.label.isascii() else self.own_words
        )
        general = listed("slots", "place_labels") if self.kind == "place" and not self.role else ()
        found = self.own_words.union(
            general, (w for w in described - self.core if not vocabulary.deeds(w))
        )
        return found.difference(*(option.same for option in self.options if "enum" in self.schema))

    @cached_property
    def members(self) -> frozenset[str]:
        """The values of its class, if the lexicon lists them."""
        clues = {word for each in self._clues for word in each}
        kinds = [key for key in lexicon.load("route/codes")["kinds"] if clues & set(key.split())]
        sizes = listed("slots", "sizes") if self._clues[0][:1] == ["size"] else frozenset()
        return sizes.union(*(listed("codes", "kinds", key) for key in kinds))

    @cached_property
    def near(self) -> frozenset[str]:
        return frozenset().union(
            *(term.near for term in vocabulary.terms(f"{self.name} {self.label}"))
        )

    @cached_property
    def _clues(self) -> tuple[list[str], list[str]]:
        """The words of its name and of its description, each with the head first."""
        named = vocabulary.english(self.name) + vocabulary.korean(self.name)
        runs = [run for run in self.label.split() if not run.isascii()]
        korean = [word for run in runs[::-1] for word in (run, *vocabulary.korean(run)[::-1])]
        return named[::-1], korean + vocabulary.english(self.label)[:4]

    def _first(self, table: str, *, named_only: bool = False) -> str:
        rows = lexicon.load("route/slots")[table]
        for clues in self._clues[: 2 - named_only]:
            for word in clues:
                for name in rows:
                    if not listed("slots", table, name).isdisjoint((word, word.removesuffix("s"))):
                        return str(name)
        return ""

    def mentions(self, name: str) -> bool:
        return not listed("slots", name).isdisjoint(word for each in self._clues for word in each)

    @cached_property
    def kind(self) -> str:
        if "enum" in self.schema or self.type == "boolean":
            return "choice"
        if self.type in ("integer", "number"):
            return "number"
        if self.type != "string":
            return "unknown"
        if layout := self._shown_layout:
            has_day, has_clock = "%d" in layout, "%H" in layout
            return (
                ("moment" if has_day else "clock") if has_clock else "day" if has_day else "month"
            )
        if kind := _FORMATS.get(self.schema.get("format", "")):
            return kind
        if self.members and not self._first_of(("code",)):
            return "thing"
        kind = self._first("kinds", named_only=True)
        if kind == "code" and self._first_of(("phone", "currency", "language")):
            return self._first_of(("phone", "currency", "language"))
        if kind == "clock" and re.search("8601|3339", self.description):
            return "moment"
        is_named_thing = self._clues[0][:1] in (["name"], ["type"]) and len(self._clues[0]) > 1
        if is_named_thing:
            return kind if kind in ("place", "person") and "name" in self._clues[0] else "thing"
        kind = kind or self._first("kinds") or "thing"
        if kind == "code":  # 통화 ISO 코드
            described = (
                k
                for k in ("currency", "language")
                if listed("slots", "kinds", k) & set(self._clues[1])
            )
            kind = next(described, kind)
        is_name = self.key.lower() == "name" or vocabulary.pattern("slots", "by_name").search(
            self.label
        )
        return "thing" if is_name and kind in ("code", "phone", "email", "day", "clock") else kind

    def _first_of(self, kinds: tuple[str, ...]) -> str:
        named = self._clues[0]
        return next((k for k in kinds if not listed("slots", "kinds", k).isdisjoint(named)), "")

    @cached_property
    def role(self) -> str:
        rows = lexicon.load("route/slots")["roles"]
        named = vocabulary.english(self.key)
        for clues in (
            named[:-1]
            if named[1:]
            and named[-1] == "min"
            and self.type != "string"
            and self.measure[0] == "time"
            else named,
            [word for word in self._clues[1] if not word.isascii()],
        ):
            for role in rows:
                if not listed("slots", "roles", role).isdisjoint(clues):
                    return str(role)
        return ""

    @cached_property
    def _shown_layout(self) -> str:
        """The strftime format that the description, an example or the pattern shows."""
        shown = max(_LAYOUT.findall(self.description), key=len, default="").strip()
        if len(shown) > 3:
            fields = "|".join(_FIELDS)
            layout = re.sub(f"(?i){fields}", lambda match: _FIELDS[match[0].lower()], shown)
            return re.sub("(?i)mm", "%m", layout)
        is_timely = self._first("kinds") in TIMES or self.schema.get("format") in _FORMATS
        for layout in (one for each in _LAYOUTS.values() for one in each) if is_timely else ():
            sample = re.sub("%.", lambda match: _SAMPLE[match[0]], layout)
            shape = re.sub("[0-9]", "[0-9]", re.escape(sample))
            if "pattern" in self.schema and self.accepts(sample):
                return layout
            if "pattern" not in self.schema and any(re.fullmatch(shape, e) for e in self.examples):
                return layout
        return ""

    @cached_property
    def layout(self) -> str:
        """How a date or a time is to be written. Empty where it stays as spoken."""
        if vocabulary.pattern("slots", "as_spoken").search(self.description):
            return ""
        is_standard = "format" in self.schema or re.search("8601|3339", self.description)
        if self.schema.get("format") == "date-time":
            return _LAYOUTS["moment"][0]
        return self._shown_layout or (_LAYOUTS[self.kind][0] if is_standard else "")

    @cached_property
    def _unit(self) -> str:
        book = lexicon.load("route/slots")
        named = [book["units"].get(word, "") for word in self._clues[0]]
        shown = vocabulary.pattern("slots", "unit").findall(self.description)
        named += [units.named("".join(one)) or "" for one in shown]
        named += [book["units"].get(word, "") for word in vocabulary.english(self.description)]
        named += [
            book["units"].get("minutes") * (self._clues[0][:1] == ["min"] and self.key != "min")
        ]
        spelt = (units.named(word) or "" for word in vocabulary.korean(self.label) if len(word) > 1)
        named += [unit for unit in spelt if units.measure(unit) in _PHYSICAL]  # 제곱미터 면적
        return next(filter(None, named), "")

    @cached_property
    def measure(self) -> tuple[str, str]:
        """What a number measures, and its unit. Either may be unknown."""
        unit, measures = self._unit, lexicon.load("route/slots")["measures"]
        implied = next(
            (
                name
                for clues in self._clues
                for name in measures
                if not set(measures[name][1].split()).isdisjoint(clues[: 1 if name == "id" else 9])
            ),
            "",
        )
        if implied in ("year", "month", "people", "nights") and unit in ("", measures[implied][0]):
            return implied, measures[implied][0]
        is_share = implied == "count" and self.mentions("counting")  # 수량(주) is no weeks.
        if unit and not is_share:
            return units.measure(unit), unit
        return implied, measures[implied][0] if implied else ""

    @cached_property
    def has_unit(self) -> bool:
        """Whether the definition names the unit, so that it is not left to another argument."""
        return bool(self._unit)

    @cached_property
    def options(self) -> list[Option]:
        if "enum" in self.schema:
            return options.of_enum(
                self.schema["enum"], self.description, self.core | self.own_words
            )
        if self.type == "boolean":
            return options.of_boolean(self.key, self.description, self.core, self._shared)
        if self.kind not in ("currency", "language"):
            return []
        codes = lexicon.load("route/codes")[self.kind]["codes"]
        said = {code: listed("codes", self.kind, "codes", code) | {code.lower()} for code in codes}
        return [Option(code, code, words, words) for code, words in said.items()]

    @cached_property
    def is_coded(self) -> bool:
        """Whether it takes a code, so that the name which people use is not yet its value."""
        if self.examples:
            return all(
                one.isascii() and not (one.istitle() and one.isalpha()) for one in self.examples
            )
        if vocabulary.pattern("slots", "by_name").search(self.description):
            return False
        has_code = vocabulary.pattern("slots", "coded").search(f"{self.key} {self.description}")
        return bool(has_code) or self.kind == "code"

    def accepts(self, value: object) -> bool:
        return not self._limits or not self._limits.errors(value)

    @cached_property
    def _limits(self) -> Any:
        from hangyeol.tools.jsons import schema

        limits = {key: self.schema[key] for key in _LIMITS if key in self.schema}
        return limits and schema.compile(limits)


def of(root: Schema, core: frozenset[str]) -> list[Slot]:
    """`core` holds the words of the tool's name."""
    found = [Slot(*leaf, core) for leaf in _leaves(root, root, (), ())]
    for slot in (slot for slot in found if slot.type == "boolean"):
        others = " ".join(other.description for other in found if other is not slot)
        slot._shared = vocabulary.said(vocabulary.terms(others))
    return found


def _leaves(
    schema: object, root: Schema, path: tuple[str, ...], needed: tuple[bool, ...]
) -> Iterator[tuple[tuple[str, ...], Schema, tuple[bool, ...]]]:
    plain = _plain(schema, root)
    properties = plain.get("properties")
    if len(path) > _DEEPEST:
        yield path, {"type": "object"}, needed
    elif isinstance(properties, dict) or not path:
        for key, inner in (properties or {}).items():
            yield from _leaves(
                inner, root, (*path, key), (*needed, key in plain.get("required", ()))
            )
    elif plain.get("type") == "array":
        items = _plain(plain.get("items"), root)
        said = " ".join(filter(None, (plain.get("description"), items.get("description"))))
        yield from _leaves(items | {"description": said}, root, (*path, EACH), (*needed, True))
    else:
        yield path, plain, needed


def _plain(schema: object, root: Schema, depth: int = 0) -> Schema:
    """The schema with its $ref followed, and without the null that makes it optional."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return {}
    found: Schema = {}
    if (target := str(schema.get("$ref", ""))).startswith("#"):
        place: Any = root
        for step in target.split("/")[1:]:
            place = place.get(step) if isinstance(place, dict) else None
        found = _plain(place, root, depth + 1)
    for key in ("anyOf", "oneOf", "allOf"):
        branches = [_plain(branch, root, depth + 1) for branch in schema.get(key, ())]
        branches = [branch for branch in branches if branch.get("type") != "null"]
        if branches and all("enum" in branch for branch in branches[1:] or [{}]):
            values = [value for branch in branches for value in branch.get("enum", ())]
            titles = (
                f"{b['enum'][0]}={b['title']}" for b in branches if "title" in b and "enum" in b
            )
            found |= {"enum": values, "description": ", ".join(titles)}
        elif branches:
            found |= branches[0]
    found = found | schema
    if "const" in found:
        found["enum"] = [found["const"]]
    if isinstance(found.get("type"), list):
        found["type"] = next((name for name in found["type"] if name != "null"), "null")
    return found
