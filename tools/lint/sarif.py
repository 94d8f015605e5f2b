"""Results as a SARIF 2.1.0 log, for code scanning."""

import os
from urllib.parse import quote

from hangyeol.tools.lint.documents import Finding, Result

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# For each code, what is wrong and what to do. Any other is a schema's keyword, or a repair.
_RULES = {
    "no_json": ("The text holds no JSON.", "Give the JSON, alone or in a fenced block."),
    "syntax": ("The JSON is broken.", "Mend it, or let --repair mend what has only one reading."),
    "truncated": ("The text was cut off.", "Produce it again, with a higher limit on its length."),
    "duplicate_key": ("An object has a key twice.", "Keep only the member that is meant."),
    "passed_over": (
        "Other JSON went unchecked.",
        "Give one document, or use --tools.",
    ),
    "unknown_tool": ("A call names no tool of the list.", "Call one of the listed tools."),
    "no_call": ("The text holds no tool call.", "Call one of the listed tools."),
}
_KEYWORD = ("A value breaks the schema's {code}.", "Change the value so that it satisfies {code}.")
_REPAIR = ("The JSON needed the repair {code}.", "Use --repair --write to keep the mended JSON.")


def log(results: list[Result], version: str) -> dict[str, object]:
    """One run, with a rule for each code that occurs. Repairs are notes."""
    entries = [
        (result["file"], level, finding)
        for result in results
        for level, findings in (
            ("error", result["errors"]),
            ("warning", result.get("warnings", [])),
            ("note", result["repairs"]),
        )
        for finding in findings
    ]
    levels = {finding["code"]: level for _, level, finding in reversed(entries)}
    rules = [_rule(code, levels[code]) for code in sorted(levels)]
    run = {
        "tool": {"driver": {"name": "hangyeol", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(*entry) for entry in entries],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str, level: str) -> dict[str, object]:
    """GitHub's code scanning requires all three texts."""
    fallback = _REPAIR if level == "note" else _KEYWORD
    short, advice = (text.format(code=code) for text in _RULES.get(code, fallback))
    return {
        "id": code,
        "shortDescription": {"text": short},
        "fullDescription": {"text": f"{short} {advice}"},
        "help": {"text": advice},
    }


def _result(file: str, level: str, finding: Finding) -> dict[str, object]:
    text = f"{path}: {finding['message']}" if (path := finding.get("path")) else finding["message"]
    place = {
        "artifactLocation": {"uri": _uri(file)},
        "region": {"startLine": finding["line"], "startColumn": finding["column"]},
    }
    return {
        "ruleId": finding["code"],
        "level": level,
        "message": {"text": _literal(text)},
        "locations": [{"physicalLocation": place}],
    }


def _literal(text: str) -> str:
    """In a SARIF message {0} is a placeholder, and [words](target) is a link."""
    return text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")


def _uri(file: str) -> str:
    path = quote(file.replace(os.sep, "/").removeprefix("./"))
    return f"file:///{path.lstrip('/')}" if os.path.isabs(file) else path
