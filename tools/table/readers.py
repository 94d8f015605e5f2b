"""From a file to a step's value, chosen by the file's suffix."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from json import JSONDecoder
from operator import attrgetter
from typing import NamedTuple, TextIO

from hangyeol.tools import lexicon
from hangyeol.tools.errors import MAX_TEXT, HangyeolError
from hangyeol.tools.table.formats import books, delimited, records
from hangyeol.tools.table.tables import Table
from hangyeol.tools.values.cells import Cell

Result = Table | Cell  # what a step gives: a table, a text, a figure, or any other JSON


class File(NamedTuple):
    path: str  # a real path that the sandbox has allowed
    name: str  # for messages
    encoding: str
    sheet: str = ""  # as it was spoken
    choose_sheet: books.Choose = books.by_title

    def open(self, newline: str | None = None) -> TextIO:
        is_utf8 = codecs.lookup(self.encoding).name == "utf-8"
        return open(self.path, encoding="utf-8-sig" if is_utf8 else self.encoding, newline=newline)


def suffix(name: str) -> str:
    """The name's extension in lower case, without its dot."""
    return os.path.splitext(name)[1][1:].lower()


def read(file: File, *, as_text: bool = False) -> Result:
    """What the file holds. A suffix that is not known means text."""
    kind = suffix(file.name)
    if kind not in READERS and kind in lexicon.load("tables/formats")["not_text"]:
        message = f"{file.name}: .{kind} files cannot be read"
        raise HangyeolError("unsupported_format", message, "save it as .xlsx, CSV or text")
    with _explained(file):
        return _text(file) if as_text else READERS.get(kind, _text)(file)


@contextmanager
def _explained(file: File) -> Iterator[None]:
    try:
        with _unchanged(file):
            yield
    except UnicodeError:
        raise _bad_encoding(file) from None
    except OSError as error:
        raise HangyeolError("unreadable_file", f"{file.name}: {error.strerror}") from None


@contextmanager
def _unchanged(file: File) -> Iterator[None]:
    """Half of an old file and half of a new one would give a wrong answer, or a puzzling error."""
    stamp = attrgetter("st_ino", "st_size", "st_mtime_ns")
    before = stamp(os.stat(file.path))
    try:
        yield
    finally:
        # An interrupt is still an interrupt.
        if isinstance(sys.exception(), Exception | None) and stamp(os.stat(file.path)) != before:
            message = f"{file.name} changed while it was being read"
            raise HangyeolError("file_changed", message, "run again once it has been saved")


def _bad_encoding(file: File) -> HangyeolError:
    import shlex

    own = codecs.lookup(file.encoding).name
    causes = {
        "utf-8": "for UTF-8",
        "cp949": "if Korean Excel or a Korean public site saved it",
        "utf-16": "if it was saved as Unicode text",
    }
    name = file.name if re.fullmatch(r"[\w./-]+", file.name) else shlex.quote(file.name)
    flags = [f"--encoding {name}={each} {why}" for each, why in causes.items() if each != own]
    message = f"{file.name} is not {file.encoding} text"
    return HangyeolError("bad_encoding", message, "add " + ", or ".join(flags))


def as_table(value: Result, name: str) -> Table:
    """`value` as a table: itself, a text whose lines are one, or JSON with one list of objects."""
    if isinstance(value, Table):
        return value
    if isinstance(value, str) and (table := delimited.of_text(value, name)) is not None:
        return table
    if (found := records.find(value)) is None:
        hint = (
            "tables are workbooks, CSV, text in columns, JSONL, or JSON with one array of objects"
        )
        raise HangyeolError("not_a_table", f"{name} is not a table", hint)
    return records.tabulate(dict(enumerate(found, 1)), name)


def _text(file: File) -> str:
    if os.path.getsize(file.path) > MAX_TEXT:
        raise HangyeolError("too_large", f"{file.name} is over {MAX_TEXT >> 20} MB of text")
    with file.open() as stream:
        return stream.read()


def _delimited(delimiters: str) -> Callable[[File], Table]:
    def read_table(file: File) -> Table:
        with file.open(newline="") as stream:
            return delimited.read(stream, file.name, delimiters)

    return read_table


def _workbook(file: File) -> Table:
    from hangyeol.tools.table.formats import workbook  # zipfile and xml are slow to import

    return workbook.read(file)


def sheet_titles(file: File) -> list[str]:
    """The workbook's sheets that are not hidden, in order."""
    from hangyeol.tools.table.formats import workbook

    with _explained(file):
        return workbook.titles(file)


def _json(file: File) -> Result:
    with file.open() as stream:
        return of_json(stream.read(), file.name)


def of_json(text: str, name: str) -> Result:
    """JSON text as a step's value. An array of objects is a table."""
    value = _decoded(text, name)
    if isinstance(value, list) and records.are(value):
        return records.tabulate(dict(enumerate(value, 1)), name)
    return value


def _jsonl(file: File) -> Result:
    with file.open() as stream:
        items = {
            number: _decoded(line, f"{file.name}, row {number}")
            for number, line in enumerate(stream, 1)
            if line.strip()
        }
    values = list(items.values())
    return records.tabulate(items, file.name) if records.are(values) else values


def _decoded(text: str, place: str) -> Cell:
    try:
        value: Cell = _decoder().decode(text)
    except (ValueError, ArithmeticError) as error:
        if isinstance(error, ArithmeticError) or "set_int_max_str_digits" in str(error):
            message = f"{place} holds a number with too many digits"
            raise HangyeolError("too_large", message, "put it in quotation marks") from None
        raise HangyeolError("bad_json", f"{place} is not JSON: {error}") from None
    return value


@cache
def _decoder() -> JSONDecoder:
    from hangyeol.tools.jsons.read import strict_decoder  # Other formats do not pay for it.

    return strict_decoder(Decimal)  # Cells are added up, which a float would do inexactly.


READERS: dict[str, Callable[[File], Result]] = {
    "csv": _delimited(",;\t|"),
    "tsv": _delimited("\t"),
    "json": _json,
    "jsonl": _jsonl,
    "ndjson": _jsonl,
    **dict.fromkeys(lexicon.load("run/sheets")["suffixes"], _workbook),
}
