"""lint: a cold call, the warm rate of validation, and how the time grows with the text."""

import json
from collections.abc import Iterator
from pathlib import Path

from bench.environments import HOME, ours, peer
from bench.measure import PROBES, Command, Cost, Settings, cost, interleaved, middle, output
from bench.report import Row, rate_row, time_row

ITEM = {"sku": "AB-1234", "name": "A4 paper, 500 sheets", "count": 3, "price": 4.5, "tags": ["a"]}
DOCUMENT = {"id": 17, "status": "paid", "note": None, "items": [ITEM] * 10}  # 1 KB
SCHEMA = {
    "type": "object",
    "properties": {
        "id": {"type": "integer", "minimum": 1},
        "status": {"enum": ["open", "paid", "sent"]},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "items": {"type": "array", "items": {"$ref": "#/$defs/item"}, "minItems": 1},
    },
    "required": ["id", "status", "items"],
    "additionalProperties": False,
    "$defs": {
        "item": {
            "type": "object",
            "properties": {
                "sku": {"type": "string", "pattern": "^[A-Z]{2}-[0-9]{4}$"},
                "name": {"type": "string", "maxLength": 80},
                "count": {"type": "integer", "minimum": 1},
                "price": {"type": "number", "exclusiveMinimum": 0},
                "tags": {"type": "array", "items": {"type": "string"}},
            },
            "required": ["sku", "name", "count", "price"],
            "additionalProperties": False,
        }
    },
}
# What opens the text, what is repeated to fill it, and what closes it.
LONG_TEXTS = {
    "a sound reply": ("Here:\n```json\n[", json.dumps(ITEM) + ",\n", "0]\n```\n"),
    "unclosed braces": ("", "{", ""),
    "unclosed braces in prose": ("", "see { and ", ""),
    "unclosed quotes": ("", '{"a ', ""),
    "unclosed fences": ("", "```json\n{\n", ""),
}


def rows(settings: Settings) -> Iterator[Row]:
    schema = _file("schema", json.dumps(SCHEMA))
    document = _file("document", json.dumps(DOCUMENT))
    yield from _cold(schema, document, settings.runs)
    yield _warm(schema, document, settings.runs)
    for name, parts in LONG_TEXTS.items():
        yield _growth(name, parts, settings)


def _cold(schema: Path, document: Path, runs: int) -> Iterator[Row]:
    bare, other = '`python -c "import json"`', "check-jsonschema"
    commands: dict[str, Command] = {
        "ours": [ours() / "hangyeol", "lint", "--schema", schema, document],
        bare: [ours() / "python", "-c", "import json"],
    }
    if folder := peer(other):
        commands[other] = [folder / other, "--schemafile", schema, document]
    sides = {name: lambda _, command=command: cost(command) for name, command in commands.items()}
    costs = {name: middle(found) for name, found in interleaved(runs, sides).items()}
    what = "cold, 1 KB against a schema"
    yield time_row(what, costs["ours"], bare, costs[bare], at_most=1.5)
    yield time_row(what, costs["ours"], other, costs.get(other))


def _warm(schema: Path, document: Path, runs: int) -> Row:
    probe, other = PROBES / "warm_lint.py", "jsonschema"
    commands: dict[str, Command] = {"ours": [ours() / "python", probe, "ours", schema, document]}
    if folder := peer(other):
        commands[other] = [folder / "python", probe, other, schema, document]
    costs = _probed(commands, runs)
    return rate_row("warm, validating 1 KB", costs["ours"], other, costs.get(other), at_least=8)


def _growth(name: str, parts: tuple[str, str, str], settings: Settings) -> Row:
    head, piece, tail = parts
    count = max(settings.size // 10 // len(piece), 1)
    commands: dict[str, Command] = {
        side: [ours() / "python", PROBES / "long_lint.py", _file(side, head + piece * times + tail)]
        for side, times in (("short", count), ("long", count * 10))
    }
    costs = _probed(commands, settings.runs)
    what = f"{settings.size:,} characters: {name}"
    return time_row(what, costs["long"], "ours, a tenth of it", costs["short"], at_most=12)


def _probed(commands: dict[str, Command], runs: int) -> dict[str, Cost]:
    sides = {
        name: lambda _, command=command: Cost(*json.loads(output(command)))
        for name, command in commands.items()
    }
    return {name: middle(found) for name, found in interleaved(runs, sides).items()}


def _file(name: str, text: str) -> Path:
    path = HOME / f"lint-{name}.json"
    path.write_text(text, encoding="utf-8")
    return path
