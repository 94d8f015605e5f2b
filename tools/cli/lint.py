"""hangyeol lint"""

import os

from hangyeol.tools.cli import batch, json_input, streams
from hangyeol.tools.cli.table import Call
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import read, write
from hangyeol.tools.lint import check
from hangyeol.tools.version import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hangyeol.tools.jsons.schema import Schema
    from hangyeol.tools.lint.calls.toolset import Tools
    from hangyeol.tools.lint.documents import Result

    Rules = Schema | Tools | None


def main(call: Call) -> int:
    _refuse_conflicts(call, call.operands or ["-"])
    checker = check.Checker(
        repair="--repair" in call.flags, whole="--whole" in call.flags, lang=call.values["--lang"]
    )
    rules = _rules(call)
    if "--batch" in call.flags:
        return batch.each_line(call, lambda line: _answer(line, call, checker, rules), write.dumps)
    paths = _files(call.operands, call.values.get("--schema") or call.values.get("--tools"))
    if "--write" in call.flags and not isinstance(rules, dict):
        results = _mend(paths, checker, rules)
    else:
        results = [_check(streams.read(path), checker, rules, path) for path in paths]
    _show(results, call)
    return 0 if all(result["ok"] for result in results) else 1


def _refuse_conflicts(call: Call, paths: list[str]) -> None:
    given = call.flags | call.values.keys()
    form = call.values["--print"]
    for clash, message in (
        ({"--schema", "--shape"} <= given, "give --schema or --shape, not both"),
        ({"--schema", "--tools"} <= given, "give --schema or --tools, not both"),
        ({"--shape", "--tools"} <= given, "give --shape or --tools, not both"),
        ({"--tools", "--write"} <= given, "--write mends JSON, not the calls of --tools"),
        ("--pointer" in given and "--batch" not in given, "--pointer is for --batch"),
        ({"--batch", "--write"} <= given, "--batch has no file to --write"),
        ("--batch" in given and form != "report", f"--batch prints results, so not --print {form}"),
        ("--write" in given and "-" in paths, "--write needs files, not standard input"),
        (
            call.values.get("--schema") == "-" and "-" in paths,
            "the schema and the text cannot both be standard input",
        ),
        (
            call.values.get("--tools") == "-" and "-" in paths,
            "the tools and the text cannot both be standard input",
        ),
    ):
        if clash:
            raise HangyeolError("conflicting_options", message)
    if not (pointer := call.values.get("--pointer", "/")).startswith("/"):
        message = f"--pointer must start with /, unlike {pointer!r}"
        raise HangyeolError("invalid_value", message, "such as /choices/0/message/content")


def _files(operands: list[str], rules: str | None) -> list[str]:
    """A folder stands for the files under it, but for hidden ones and that of the rules."""
    paths = []
    for operand in operands:
        if operand == "-" or not os.path.isdir(operand):
            paths.append(operand)
            continue
        found = sorted(_under(operand))
        if rules:
            found = [path for path in found if os.path.realpath(path) != os.path.realpath(rules)]
        if not found:  # To pass would hide a wrong path.
            raise HangyeolError("unreadable_input", f"there is no file to check in {operand}")
        paths += found
    return list(dict.fromkeys(paths)) or ["-"]


def _under(folder: str) -> "Iterator[str]":
    def refuse(error: OSError) -> None:
        raise HangyeolError("unreadable_input", f"cannot read {error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (os.path.join(parent, name) for name in names if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def _rules(call: Call) -> "Rules":
    if not {"--schema", "--shape", "--tools"} & call.values.keys():
        return None
    from hangyeol.tools.lint import schemas

    if shape := call.values.get("--shape"):
        return schemas.of_shape(shape)
    formats = "--formats" in call.flags
    option = "--tools" if "--tools" in call.values else "--schema"
    path = call.values[option]
    if option == "--schema" and path == schemas.GRAPH:
        return schemas.of(path, formats=formats)
    if path.lstrip().startswith(('{"', "[{")):
        hint = "for a short form on the command line, use --shape" if option == "--schema" else None
        raise HangyeolError("invalid_value", f"{option} takes the name of a file", hint)
    text = streams.read(path)
    folder = None if path == "-" else os.path.dirname(os.path.abspath(path))
    try:
        if option == "--tools":
            return _tools(json_input.load(text, "the tool list"), formats, folder)
        return schemas.of(json_input.load(text, "the schema"), formats=formats, folder=folder)
    except HangyeolError as error:
        unreadable = "bad_tools" if option == "--tools" else "bad_schema"
        code = unreadable if error.code == "invalid_json" else error.code
        raise HangyeolError(code, f"{path}: {error.message}", error.hint) from None


def _tools(source: object, formats: bool, folder: str | None = None) -> "Tools":
    from hangyeol.tools.lint.calls import toolset

    return toolset.of(source, formats=formats, folder=folder)


def _check(text: str, checker: check.Checker, rules: "Rules", file: str = "-") -> "Result":
    if isinstance(rules, dict):
        return checker.calls(text, rules, file)
    return checker.check(text, rules, file)[0]


def _answer(line: str, call: Call, checker: check.Checker, rules: "Rules") -> "tuple[Result, int]":
    pointer, formats = call.values.get("--pointer"), "--formats" in call.flags
    record = json_input.load(line, "the line")
    fields = record if isinstance(record, dict) else {}
    schema, tools = fields.get("schema"), fields.get("tools")
    # A logged body repeats its request's tools, whether or not its calls are what is checked.
    if pointer and (not tools or schema is not None or rules is not None):
        tools = None
    if schema is not None and tools is not None:
        raise HangyeolError("invalid_input", 'a line has "schema" or "tools", not both')
    if tools is not None:
        rules = _tools(tools, formats)
    elif schema is not None:
        from hangyeol.tools.lint import schemas

        rules = schemas.of(schema, formats=formats)
    elif not rules and not pointer:
        _refuse_unread_schema(fields)
    result = _check(_text_in(record, pointer, for_calls=isinstance(rules, dict)), checker, rules)
    return result, 0 if result["ok"] else 1


def _refuse_unread_schema(record: dict[str, object]) -> None:
    """With no schema in force, any JSON would pass."""
    for key, value in record.items():
        if isinstance(value, dict | list) and key.lower().endswith(("schema", "schemas", "shape")):
            hint = 'a line\'s schema goes under "schema"; for a short form, use --shape'
            raise HangyeolError("invalid_input", f"{key!r} is not read", hint)


def _is_text_block(part: object) -> bool:
    return isinstance(part, dict) and part.get("type") in ("text", "output_text") and "text" in part


def _text_in(record: object, pointer: str | None, *, for_calls: bool) -> str:
    try:
        text = read.follow(record, pointer or "/text")
    except LookupError:
        if pointer:
            raise HangyeolError("invalid_input", f"there is nothing at {pointer}") from None
        hint = 'a line is {"text": "..."}; --pointer takes the text from elsewhere'
        raise HangyeolError("invalid_input", 'the line has no "text"', hint) from None
    if for_calls and isinstance(text, dict | list):
        return write.dumps(text)
    if pointer and isinstance(text, dict | list):
        for index, part in enumerate(text if isinstance(text, list) else [text]):
            if _is_text_block(part):
                inner = f"{pointer}/{index}" if isinstance(text, list) else pointer
                message = f"{pointer} holds a message's content block, not its text"
                raise HangyeolError("invalid_input", message, f"use --pointer {inner}/text")
        return write.dumps(text)  # Anthropic logs a tool's input already parsed.
    if not isinstance(text, str):
        message = f"{pointer or '/text'} must be a string, not {write.dumps(text)[:40]}"
        raise HangyeolError("invalid_input", message)
    return text


def _mend(paths: list[str], checker: check.Checker, schema: "Schema | None") -> "list[Result]":
    """Every file is checked before any is written, so that a wrong call changes nothing."""
    from hangyeol.tools.lint import rewrite

    results, changes = [], []
    for path in paths:
        text = streams.read(path)
        result, found = checker.check(text, schema, path)
        new = rewrite.rewritten(text, found) if result["ok"] else text
        result["written"] = new != text
        if new != text:
            rewrite.check_writable(path)
            changes.append((path, text, new))
        results.append(result)
    for change in changes:
        rewrite.save(*change)
    return results


def _show(results: "list[Result]", call: Call) -> None:
    form, indent = call.values["--print"], 2 if "--pretty" in call.flags else None
    if form == "report":
        streams.write(write.dumps(check.report(results), indent))
    elif form == "sarif":
        from hangyeol.tools.lint import sarif

        streams.write(write.dumps(sarif.log(results, VERSION), indent))
    elif form == "text":
        if lines := [line for result in results for line in _lines(result)]:
            streams.write("\n".join(lines))
    elif form == "value":
        for result in results:
            _show_value(result, indent)
    elif prompts := [prompt for result in results if (prompt := result["healing_prompt"])]:
        streams.write("\n\n".join(prompts))


def _lines(result: "Result") -> "Iterator[str]":
    from hangyeol.tools import quoting

    kinds = {"": result["errors"], "warning: ": result.get("warnings", [])}
    findings = [(label, each) for label, found in kinds.items() for each in found]
    findings += [("note: ", each) for each in result["repairs"]]
    for label, each in sorted(findings, key=lambda pair: (pair[1]["line"], pair[1]["column"])):
        path = f"{each['path']}: " if each.get("path") else ""
        place = f"{result['file']}:{each['line']}:{each['column']}"
        yield quoting.one_line(f"{place}: {label}{path}{each['message']}")


def _show_value(result: "Result", indent: int | None) -> None:
    if "value" in result:
        streams.write(write.dumps(result["value"], indent))
    if result["errors"]:
        # A pipe hides the exit status, so the first cause is told too.
        first = result["errors"][0]
        message = f"{result['file']}:{first['line']}:{first['column']}: {first['message']}"
        streams.tell(streams.as_json(HangyeolError(first["code"], message).document()))
