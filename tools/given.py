"""Checks on what a caller gives, shared by the command and the Python API."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from hangyeol.tools.errors import MAX_TEXT, HangyeolError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime

    from hangyeol.tools.documents import Graph
    from hangyeol.tools.preference import Kiwi


def utterance(value: object) -> str:
    text = _string(value)
    _refuse_surrogates(text, "the text")
    return text


def reply(value: object) -> str:
    text = _string(value)
    if len(text) > MAX_TEXT // 4 and len(text.encode("utf-8", "surrogatepass")) > MAX_TEXT:
        raise HangyeolError("too_large", f"the text is larger than {MAX_TEXT >> 20} MB")
    return text


def _string(value: object) -> str:
    if not isinstance(value, str):
        message = f"the text must be a string, not {type(value).__name__}"
        raise HangyeolError("invalid_input", message)
    return value


def graph(value: object) -> "Graph":
    from hangyeol.tools.graph import checked

    sound = checked(value)
    _refuse_surrogates(json.dumps(sound, ensure_ascii=False), "the graph")
    return sound


class Encodings:
    """Which encoding each text file is read in."""

    def __init__(self, default: str = "utf-8", files: Iterable[tuple[str, str]] = ()) -> None:
        self._default = default
        self._files = {path_key(file): name for file, name in files}

    def of(self, file: str) -> str:
        """That of the file's path, or else of its bare name, or else the default."""
        path = path_key(file)
        return self._files.get(path) or self._files.get(os.path.basename(path), self._default)


UTF8 = Encodings()
DIALECTS = ("sqlite", "duckdb", "spark")


def path_key(file: str) -> str:
    return unicodedata.normalize("NFC", os.path.normpath(file))


def encodings(value: object, default: str) -> Encodings:
    """From Python: the name for every file, or a mapping of some files to theirs."""
    if not isinstance(value, Mapping):
        return Encodings(_encoding(value))
    files = [(folder(file, "a key of encoding"), _encoding(name)) for file, name in value.items()]
    return Encodings(default, files)


def encoding_options(values: Iterable[str], default: str) -> Encodings:
    """From each --encoding [FILE=]NAME. Of two for the same files, the later one holds."""
    files = []
    for value in values:
        file, equals, name = value.rpartition("=")
        if equals and not file:
            message = f"--encoding {value} names no file"
            raise HangyeolError("invalid_value", message, "write --encoding a.csv=cp949")
        if equals:
            files.append((file, _encoding(name)))
        else:
            default = _encoding(name)
    return Encodings(default, files)


def _encoding(name: object) -> str:
    try:
        if isinstance(name, str):
            "a".encode(name)  # Unlike codecs.lookup, this refuses codecs that are not for text.
            return name
    except (LookupError, ValueError):
        pass
    hint = "Korean Excel saves CSV as cp949"
    raise HangyeolError("invalid_value", f"unknown encoding {_shown(name)}", hint)


class Sql:
    """What run is to print in place of doing the work."""

    def __init__(self, dialect: object, tables: Iterable[tuple[str, object]] = ()) -> None:
        if dialect not in DIALECTS:
            message = f"the dialect must be one of {', '.join(DIALECTS)}, not {_shown(dialect)}"
            raise HangyeolError("invalid_value", message)
        self.dialect = str(dialect)
        self.tables: dict[str, str] = {}  # by file; "" stands for the only one
        for file, name in tables:
            if not isinstance(name, str) or not all(name.split(".")):
                message = f"{_shown(name)} is not the name of a table"
                raise HangyeolError("invalid_value", message, "write sales, or shop.sales")
            self.tables[file and path_key(file)] = name


def sql_options(is_wanted: bool, dialect: str | None, tables: Sequence[str]) -> Sql | None:
    """From --format sql, --dialect and each --table [FILE=]NAME."""
    if not is_wanted and (dialect or tables):
        raise HangyeolError("conflicting_options", "--dialect and --table need --format sql")
    return Sql(dialect or "sqlite", (t.rpartition("=")[::2] for t in tables)) if is_wanted else None


def sql(dialect: object, table: object) -> Sql | None:
    """From Python: the name of the one file's table, or a mapping of files to theirs."""
    if dialect is None:
        if table is not None:
            raise HangyeolError("conflicting_options", "table needs sql", 'add sql="sqlite"')
        return None
    if isinstance(table, Mapping):
        return Sql(
            dialect, [(folder(file, "a key of table"), name) for file, name in table.items()]
        )
    return Sql(dialect, [] if table is None else [("", table)])


def seconds(value: str | float) -> float:
    try:
        if 0 < float(value) < float("inf"):
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise HangyeolError(
        "invalid_value", f"the timeout must be seconds above 0, not {_shown(value)}"
    )


def now(value: object) -> "datetime | None":
    """The speaker's own wall clock, or None for None. A zone is dropped, and shifts nothing."""
    found = moment(value)
    return found and found.replace(tzinfo=None)


def moment(value: object) -> "datetime | None":
    """The same, with its zone if it has one."""
    if value is None:
        return None
    from datetime import date, datetime

    try:
        spelt = value.isoformat() if isinstance(value, date) else value
        if isinstance(spelt, str):
            return datetime.fromisoformat(spelt)
    except ValueError:
        pass
    message = f"now must be a date or a date and time, not {_shown(value)}"
    raise HangyeolError("invalid_value", message, "write 2026-03-02 or 2026-03-02T09:30")


def count(value: object, name: str) -> int:
    try:
        if re.fullmatch("[0-9]{1,9}", str(value)):
            return int(str(value))
    except (ValueError, RecursionError):
        pass
    raise HangyeolError(
        "invalid_value", f"{name} must be a whole number, 0 or more, not {_shown(value)}"
    )


def flag(value: object, name: str) -> bool:
    # A string such as "no", read from a setting, is true and would approve the plan.
    if not isinstance(value, bool):
        raise HangyeolError("invalid_value", f"{name} must be True or False, not {_shown(value)}")
    return value


def folder(value: object, name: str) -> str:
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str) or "\0" in path:
        raise HangyeolError("invalid_value", f"{name} must be a path, not {_shown(value)}")
    try:
        os.fsencode("\N{HANGUL SYLLABLE GA}")
    except UnicodeEncodeError:
        message = f"file names are {sys.getfilesystemencoding()} in this locale, with no Hangul"
        raise HangyeolError("bad_locale", message, "set PYTHONUTF8=1") from None
    return path


def _shown(value: object) -> str:
    try:
        return repr(value)
    except (ValueError, RecursionError):  # Python will not print a very long integer.
        return f"a huge {type(value).__name__}"


def _refuse_surrogates(text: str, source: str) -> None:
    try:
        text.encode("utf-8")
    except UnicodeEncodeError as error:
        message = f"{source} holds the lone surrogate U+{ord(text[error.start]):04X}"
        hint = "it was cut inside a character, or decoded with the wrong encoding"
        raise HangyeolError("invalid_encoding", message, hint) from None


def kiwi(value: object) -> "Kiwi":
    from hangyeol.tools.preference import Kiwi

    return Kiwi(flag(value, "kiwi"))
