"""hangyeol route"""

from datetime import datetime

from hangyeol.tools import given
from hangyeol.tools.cli import batch, json_input, streams
from hangyeol.tools.cli.table import Call
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.route import log, prepared

_STATUS = {"call": 0, "pass": 1, "ask": 3}


def main(call: Call) -> int:
    _refuse_conflicts(call)
    now = given.moment(call.values.get("--now"))
    path = call.values.get("--tools")
    tools = json_input.load(streams.read(path), _name(path)) if path else None
    engines = prepared.Engines(tools, _log(call.values.get("--learn")))
    if path:
        engines.of()  # A bad list is one error, and not one for each line of a batch.
    elif call.text is not None or "--replay" in call.values:
        raise _no_tools()

    def answer(record: dict[str, object]) -> tuple[object, int]:
        if not path and record.get("tools") is None:
            raise _no_tools()
        engine = engines.of(record.get("tools"), record.get("learn"))
        moment = given.moment(record.get("now")) or now
        routing = prepared.answer(engine, record["text"], moment, record.get("context"))
        is_plain = call.values["--format"] == "json"
        document = routing if is_plain else prepared.Router.message(routing)
        return document, _STATUS[routing["decision"]]

    if "--batch" in call.flags:
        return batch.each_line(call, lambda line: answer(_record(line, "the line")))
    if "--replay" in call.values:
        document, status = _replayed(engines, call.values["--replay"], now), 0
    elif call.text is None:
        document, status = answer(_record(streams.read_utterance(), streams.STDIN))
    else:
        document, status = answer({"text": call.text})
    streams.write(streams.as_json(document, "--pretty" in call.flags))
    return status


def _refuse_conflicts(call: Call) -> None:
    readers = [name for name in ("--tools", "--learn", "--replay") if call.values.get(name) == "-"]
    if "--replay" in call.values:
        if call.operands or "--batch" in call.flags or call.values["--format"] != "json":
            message = "--replay takes no TEXT, --batch or --format tool-calls"
            raise HangyeolError("conflicting_options", message)
    elif call.text is None:
        readers.append("the request")
    if len(readers) > 1:
        message = f"{' and '.join(readers)} cannot share standard input"
        raise HangyeolError("conflicting_options", message)


def _no_tools() -> HangyeolError:
    hint = 'give --tools FILE, or "tools" beside "text" on standard input'
    return HangyeolError("missing_value", "route needs the app's tools", hint)


def _name(path: str) -> str:
    return streams.STDIN if path == "-" else path


def _log(path: str | None) -> list[log.Entry]:
    """From one call a line, or from one array of them."""
    if path is None:
        return []
    text, name = streams.read(path), _name(path)
    try:
        if text.lstrip().startswith("["):
            return prepared.entries(json_input.load(text, name))
        return log.read(
            (number, json_input.load(line, f"line {number} of {name}"))
            for number, line in enumerate(text.split("\n"), 1)
            if line.strip()
        )
    except HangyeolError as error:
        if error.code != "bad_log":
            raise
        raise HangyeolError(error.code, f"{name}: {error.message}", error.hint) from None


def _replayed(engines: prepared.Engines, path: str, now: datetime | None) -> object:
    from hangyeol.tools.route.replay import replay

    return replay(engines.of(), _log(path), now)


def _record(text: str, source: str) -> dict[str, object]:
    if not json_input.is_object(text):
        return {"text": text}
    record = json_input.load(text, source)
    if not isinstance(record, dict) or "text" not in record:
        raise HangyeolError("invalid_input", 'the object has no "text"')
    return record
