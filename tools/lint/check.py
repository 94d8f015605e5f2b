"""One text in, one result out: find the JSON, validate it, and place each fault in the text."""

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.extract import extract
from hangyeol.tools.jsons.read import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hangyeol.tools.jsons.extract import Found
    from hangyeol.tools.jsons.read import Repair
    from hangyeol.tools.jsons.schema import Schema, Violation
    from hangyeol.tools.lint.calls.toolset import Tools
    from hangyeol.tools.lint.documents import Finding, LintReport, Result

LANGUAGES = ("ko", "en")
_RIVAL = "this may be the answer or a part of it, but it was not checked"


class Fault:
    """Anything that fails a text. `violation` is there if it was the schema that objected."""

    def __init__(
        self, code: str, path: str, message: str, offset: int, violation: "Violation | None" = None
    ) -> None:
        self.code = code
        self.path = path
        self.message = message
        self.offset = offset
        self.violation = violation
        self.call: int | None = None  # Under --tools, the index of the call that it lies in.
        self.within: tuple[str, int] | None = None  # Arguments once unpacked, and its offset there.


class Checker:
    """The settings of one call, for any number of texts."""

    def __init__(self, *, repair: bool = False, whole: bool = False, lang: str = "ko") -> None:
        if lang not in LANGUAGES:
            message = f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}"
            raise HangyeolError("invalid_value", message)
        self.repair = repair
        self.whole = whole
        self.lang = lang

    def check(self, text: str, schema: "Schema | None", file: str = "-") -> "tuple[Result, Found]":
        found = extract(
            text,
            repair=self.repair,
            whole=self.whole,
            schema=schema.source if schema else None,
            shape=schema.shape if schema else None,
            types=schema.types if schema else frozenset(),
            keys=schema.keys if schema else frozenset(),
        )
        document = found.document
        faults = _faults(found, schema)
        repairs = document.repairs if document else []
        result: Result = {
            "file": file,
            "ok": not faults,
            "repairs": [],
            "errors": [],
            "candidates": found.candidates,
            "span": list(document.span) if document else None,
            "healing_prompt": None,
        }
        if document and document.has_value:
            result["value"] = document.value
        _place(result, text, faults, repairs, found.rival)
        if faults:
            from hangyeol.tools.lint import healing  # A sound reply does not pay for it.

            result["healing_prompt"] = healing.prompt(text, result, faults, schema, self.lang)
        return result, found

    def calls(self, text: str, tools: "Tools", file: str = "-") -> "Result":
        from hangyeol.tools.lint.calls.judge import Judged

        judged = Judged(text, tools, repair=self.repair, whole=self.whole)
        result: Result = {
            "file": file,
            "ok": not judged.faults,
            "repairs": [],
            "errors": [],
            "candidates": len(judged.calls),
            "span": [0, len(text)] if judged.calls else None,
            "healing_prompt": None,
        }
        if judged.value:
            result["value"] = judged.value
        _place(result, text, judged.faults, judged.repairs, judged.passed_over)
        if judged.faults:
            from hangyeol.tools.lint import healing

            result["healing_prompt"] = healing.for_calls(text, judged, tools, self.lang)
        return result


def lint(
    text: str,
    *,
    schema: object = None,
    shape: object = None,
    tools: object = None,
    formats: bool = False,
    repair: bool = False,
    whole: bool = False,
    lang: str = "ko",
) -> "LintReport":
    """One text against values, for Python and MCP."""
    from hangyeol.tools.lint import schemas

    rules = {"schema": schema, "shape": shape, "tools": tools}
    if len(names := [name for name, rule in rules.items() if rule is not None]) > 1:
        raise HangyeolError("conflicting_options", f"give {names[0]} or {names[1]}, not both")
    checker = Checker(repair=repair, whole=whole, lang=lang)
    if tools is not None:
        from hangyeol.tools.lint.calls import toolset

        return report([checker.calls(text, toolset.of(tools, formats=formats))])
    compiled = None if schema is None else schemas.of(schema, formats=formats)
    if shape is not None:
        compiled = schemas.of_shape(shape)
    return report([checker.check(text, compiled)[0]])


def report(results: "list[Result]") -> "LintReport":
    return {"ok": all(result["ok"] for result in results), "results": results}


def _faults(found: "Found", schema: "Schema | None") -> list[Fault]:
    """In the order of the text."""
    document = found.document
    if document is None:
        return [Fault("no_json", "", "no JSON was found", 0)]
    faults = [Fault(f.code, f.path, f.message, f.offset) for f in document.faults]
    if schema and document.has_value:
        faults += [
            Fault(v.code, v.path, v.message, document.offset_of(v.path, key=v.on_key), v)
            for v in schema.errors(document.value)
        ]
    return sorted(faults, key=lambda fault: fault.offset)


def _place(
    result: "Result", text: str, faults: list[Fault], repairs: "list[Repair]", rival: int | None
) -> None:
    lines = Lines(text)
    result["repairs"] = [_finding(r.code, None, r.message, r.offset, lines) for r in repairs]
    result["errors"] = [_finding(f.code, f.path, f.message, f.offset, lines) for f in faults]
    if rival is not None and not faults:
        result["warnings"] = [_finding("passed_over", None, _RIVAL, rival, lines)]


def _finding(code: str, path: str | None, message: str, offset: int, lines: Lines) -> "Finding":
    line, column = lines.position(offset)
    if path is None:
        return {"code": code, "message": message, "line": line, "column": column}
    return {"code": code, "path": path, "message": message, "line": line, "column": column}
