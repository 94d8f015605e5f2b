"""The prompt that asks a model to correct its reply."""

from hangyeol.tools import lexicon, quoting
from hangyeol.tools.jsons.write import dumps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hangyeol.tools.jsons.schema import Schema, Violation
    from hangyeol.tools.lint.calls.judge import Judged
    from hangyeol.tools.lint.calls.toolset import Tools
    from hangyeol.tools.lint.check import Fault
    from hangyeol.tools.lint.documents import Result

    Book = dict[str, str]

_MOST_FAULTS = 10
# In characters: the reply, all the parts of the schema together, and anything inside a line.
_REPLY, _RULES, _PHRASE = 3000, 2000, 300
_NEAR = 20
_ASIDE = ("$schema", "$defs", "definitions")  # A definition that was broken gets its own line.


def prompt(
    text: str, result: "Result", faults: "list[Fault]", schema: "Schema | None", lang: str
) -> str:
    book: Book = lexicon.load(f"messages/healing-{lang}")
    listed = faults[:_MOST_FAULTS]
    parts = [_opening([_fault(fault, text, book) for fault in listed], len(faults), book)]
    if schema and (rules := _rules(listed, schema, book)):
        parts.append(f"{book['schema']}\n{quoting.fenced(rules)}")
    start, end = result["span"] or (0, len(text))
    if reply := _excerpt(text[start:end], faults[0].offset - start):
        title = book["reply" if end - start <= _REPLY else "excerpt"]
        parts.append(f"{title}\n{quoting.fenced(reply)}")
    return "\n\n".join([*parts, book["closing"]])


def for_calls(text: str, judged: "Judged", tools: "Tools", lang: str) -> str:
    """It quotes only calls, as the model never saw the body or stream around them."""
    book: Book = lexicon.load(f"messages/healing-{lang}")
    book = book | {key[6:]: line for key, line in book.items() if key.startswith("calls.")}
    names = _shown(list(tools))
    lines = []
    by_call: dict[int, list[Fault]] = {}
    for fault in judged.faults[:_MOST_FAULTS]:
        line = _fault(fault, text, book, names)
        if fault.call is not None:
            by_call.setdefault(fault.call, []).append(fault)
            line = f"{_call(judged, fault.call, book)}: {line}"
        lines.append(line)
    parts = [_opening(lines, len(judged.faults), book)]
    for index, faults in by_call.items():
        call, arguments = _call(judged, index, book), judged.arguments[index]
        schema = tools.get(judged.calls[index].name)
        if schema and (rules := _rules(faults, schema, book, _RULES // len(by_call))):
            parts.append(f"{book['schema'].format(call=call)}\n{quoting.fenced(rules)}")
        if written := dumps(arguments.value) if arguments.is_read else arguments.source:
            quoted = quoting.fenced(_clipped(written, _REPLY // len(by_call)))
            parts.append(f"{book['reply'].format(call=call)}\n{quoted}")
    return "\n\n".join([*parts, book["closing"]])


def _opening(listed: list[str], total: int, book: "Book") -> str:
    """The faults that are listed, and how many of `total` are not."""
    lines = [book["opening"], *(f"- {line}" for line in listed)]
    if total > len(listed):
        lines.append(book["more"].format(count=total - len(listed)))
    return "\n".join(lines)


def _call(judged: "Judged", index: int, book: "Book") -> str:
    name = judged.calls[index].name
    shown = quoting.inline(_clipped(name))
    return book["named" if name else "unnamed"].format(number=index + 1, name=shown)


def _fault(fault: "Fault", text: str, book: "Book", names: str = "") -> str:
    # In a call, a path starts at its arguments.
    path = fault.path if fault.call is None else fault.path.partition("/arguments")[2]
    if fault.violation:
        return f"{_place(path, book)}: {_violation(fault.violation, book)}"
    text, offset = fault.within or (text, fault.offset)
    near = quoting.inline(text[max(offset - _NEAR, 0) : offset + _NEAR])
    message = quoting.one_line(_clipped(fault.message))
    return book[fault.code].format(
        place=_place(path, book), near=near, message=message, names=names
    )


def _violation(violation: "Violation", book: "Book") -> str:
    """Findings are English already, so the English book has no sentence for a keyword."""
    if "otherwise" not in book:
        return quoting.one_line(_clipped(violation.message))
    if cause := violation.cause:
        place = _place(cause.path, book)
        return book["no_branch"].format(place=place, cause=_violation(cause, book))
    key = "forbidden" if violation.schema is False else f"keyword.{violation.code}"
    expected = violation.expected
    if violation.code == "type":
        names = expected if isinstance(expected, list) else [expected]
        shown = book["or"].join(book[f"type.{name}"] for name in names)
    else:
        shown = _shown(expected)
    sentence = book.get(key, book["otherwise"]).format(
        expected=shown, code=violation.code, example=violation.example
    )
    if violation.suggestion is None:
        return sentence
    return sentence + book["suggestion"].format(meant=_shown(violation.suggestion))


def _place(path: str, book: "Book") -> str:
    # A path is made of the model's own keys.
    return quoting.inline(_clipped(path)) if path else book["root"]


def _shown(value: object) -> str:
    return quoting.one_line(_clipped(dumps(value)))


def _clipped(text: str, most: int = _PHRASE) -> str:
    return text if len(text) <= most else text[:most] + "..."


def _rules(faults: "list[Fault]", schema: "Schema", book: "Book", room: int = _RULES) -> str:
    """Each subschema that was broken, once. With no value to judge, the whole schema."""
    broken: dict[int, tuple[str, object]] = {}
    for fault in faults:
        violation = fault.violation
        while violation:
            # An unwanted key is judged by its object's schema, and `false` would tell nothing.
            path = violation.path.rpartition("/")[0] if violation.on_key else violation.path
            if isinstance(violation.schema, dict):
                rule = {key: item for key, item in violation.schema.items() if key not in _ASIDE}
                broken.setdefault(id(violation.schema), (path, rule))
            violation = violation.cause
    if not any(fault.violation for fault in faults):
        return _fitted(schema.source, room)
    rules = list(broken.values())[:_MOST_FAULTS]
    return "\n".join(
        f"{_place(path, book)}: {_fitted(rule, room // len(rules))}" for path, rule in rules
    )


def _fitted(rule: object, room: int) -> str:
    """As many levels of `rule` as there is room for."""
    text = dumps(rule)
    for depth in (6, 4, 3, 2):
        if len(text) > room:
            text = dumps(_pruned(rule, depth))
    return _clipped(text, room)


def _pruned(value: "Any", depth: int) -> object:
    if isinstance(value, dict):
        return {key: _pruned(item, depth - 1) for key, item in value.items()} if depth else "..."
    if isinstance(value, list):
        return [_pruned(item, depth - 1) for item in value] if depth else "..."
    return value


def _excerpt(reply: str, offset: int) -> str:
    start = max(min(offset - _REPLY // 2, len(reply) - _REPLY), 0)
    return reply[start : start + _REPLY].strip()
