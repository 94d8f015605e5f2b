"""An index of a schema and the files it names, and where each `$ref` leads. Nothing is fetched."""

from __future__ import annotations

import os

from hangyeol.tools.errors import near_miss
from hangyeol.tools.jsons.dialects import (
    OLD_DRAFTS,
    UNSTATED,
    bad_schema,
    draft_of,
    rules_of,
    subschemas,
)
from hangyeol.tools.jsons.faults import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Place:
    """A subschema where it stands. `rules` are those of its keywords that have force.

    In another file than the schema's own, `file` is its path and `pointer` starts "name.json#".
    """

    __slots__ = ("base", "draft", "file", "pointer", "rules", "schema")

    def __init__(self, schema: Any, pointer: str, base: str, draft: str, file: str) -> None:
        self.file = file
        self.schema = schema
        self.pointer = pointer
        self.base = base
        self.draft = draft_of(schema, pointer, draft)
        self.rules = rules_of(schema, pointer, self.draft)


class Index:
    __slots__ = ("anchors", "dynamic", "files", "folder", "places", "resources")

    def __init__(self, source: object, folder: str | None) -> None:
        self.folder = folder
        self.files: dict[str, str] = {}
        self.places: dict[str, Place] = {}
        self.resources: dict[str, str] = {"": ""}
        self.anchors: dict[tuple[str, str], str] = {}
        self.dynamic: dict[str, dict[str, str]] = {}
        self._add(source, "", "", UNSTATED, "")

    def _add(self, schema: object, pointer: str, base: str, draft: str, file: str) -> None:
        place = self.places[pointer] = Place(schema, pointer, base, draft, file)
        inside = list(subschemas(place.rules))
        if place.draft in OLD_DRAFTS and "$ref" in place.rules:
            place.rules = {"$ref": place.rules["$ref"]}
        self._name(place)
        for path, subschema in inside:
            self._add(subschema, pointer + path, place.base, place.draft, file)

    def _name(self, place: Place) -> None:
        rules, pointer = place.rules, place.pointer
        names = [rules.get("$anchor"), rules.get("$dynamicAnchor")]
        if "$id" in rules:
            address, fragment = _locate(place, "$id")
            names.append(fragment)
            if address != place.base:
                place.base = address
                self._claim(self.resources, address, place)
        for name in filter(None, names):
            self._claim(self.anchors, (place.base, name), place)
        if "$dynamicAnchor" in rules:
            self.dynamic.setdefault(place.base, {})[rules["$dynamicAnchor"]] = pointer

    def _claim(self, names: dict[Any, str], name: object, place: Place) -> None:
        # Generators repeat a named schema wherever it is used, which is harmless.
        first = self.places[names.setdefault(name, place.pointer)]
        if first is not place and first.schema != place.schema:
            problem = f"its $id or anchor already names {first.pointer or 'the root'}"
            raise bad_schema(place.pointer, problem, "Give each schema a name of its own.")

    def resolve(self, place: Place, keyword: str, scope: dict[str, str]) -> Place:
        """`scope` holds the outermost schema for each dynamic anchor on the way to `place`."""
        address, fragment = _locate(place, keyword)
        where, shown = f"{place.pointer}/{keyword}", brief(place.rules[keyword])
        if address not in self.resources:
            self.resources[address] = self._open(place, keyword, address)
        root = self.places[self.resources[address]]
        if not fragment or fragment.startswith("/"):
            target = self._follow(root, fragment)
        elif keyword == "$dynamicRef" and fragment in self.dynamic.get(root.base, ()):
            target = self.places[scope.get(fragment, self.dynamic[root.base][fragment])]
        else:
            pointer = self.anchors.get((root.base, fragment))
            target = None if pointer is None else self.places[pointer]
        if target is None:
            near = [pointer for pointer, other in self.places.items() if other.file == root.file]
            meant = near_miss(root.pointer + fragment, near)
            guess = f'Did you mean "#{meant.removeprefix(root.pointer)}"?' if meant else None
            raise bad_schema(where, f"{shown} leads nowhere", guess)
        return target

    def _open(self, place: Place, keyword: str, address: str) -> str:
        """Adds the file that a reference names, and gives the pointer of its root."""
        where, shown = f"{place.pointer}/{keyword}", brief(place.rules[keyword])
        if self.folder is None:
            hint = (
                "No reference is fetched, and only a schema that is read from a file may name "
                'files. Copy that schema under "$defs" and refer to it there.'
            )
            raise bad_schema(where, f"{shown} is in another document", hint)
        from hangyeol.tools.jsons import siblings

        homes = [(self.places[""].base, self.folder)]
        if place.file:
            homes.insert(0, (self.places[self.files[place.file]].base, os.path.dirname(place.file)))
        path = siblings.find(place.rules[keyword].partition("#")[0], address, homes)
        if path is None:
            hint = "No reference is fetched. Save it beside the schema, and give its relative path."
            raise bad_schema(where, f"{shown} is in another document", hint)
        if path not in self.files:
            try:
                source = siblings.load(path)
            except ValueError as error:
                problem = f"{shown} names {path}, which {error}"
                raise bad_schema(where, problem, "No reference is fetched.") from None
            pointer = self.files[path] = os.path.relpath(path, self.folder) + "#"
            base = address if "://" in address else siblings.address_of(path)
            self.resources.setdefault(base, pointer)
            self._add(source, pointer, base, place.draft, path)
        return self.files[path]

    def _follow(self, root: Place, fragment: str) -> Place | None:
        """A pointer may lead under an unknown keyword, such as OpenAPI's `components`."""
        nearest, pointer, value = root, root.pointer, root.schema
        for token in fragment.split("/")[1:]:
            key = token.replace("~1", "/").replace("~0", "~")
            if isinstance(value, list):
                value = {str(index): item for index, item in enumerate(value)}
            if not isinstance(value, dict) or key not in value:
                return None
            value, pointer = value[key], f"{pointer}/{token}"
            nearest = self.places.get(pointer, nearest)
        if pointer not in self.places:
            self._add(value, pointer, nearest.base, nearest.draft, nearest.file)
        return self.places[pointer]


def _locate(place: Place, keyword: str) -> tuple[str, str]:
    """The address and the fragment that the keyword's value stands for."""
    address, _, fragment = place.rules[keyword].partition("#")
    if (address and place.base) or "%" in fragment:
        from urllib.parse import unquote, urljoin  # "#/$defs/x" does not pay for this import.

        try:
            address, fragment = address and urljoin(place.base, address), unquote(fragment)
        except ValueError as error:
            raise bad_schema(f"{place.pointer}/{keyword}", f"not a URI: {error}") from None
    return address or place.base, fragment
