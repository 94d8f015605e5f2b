"""The top of a grid: which row is its header, whether it has one, and the units stated above it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hangyeol.tools import lexicon
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.values import cells
from hangyeol.tools.values.cells import Cell

Row = Sequence[Cell]

_WORDS = lexicon.load("tables/headers")
_UNIT = _WORDS["unit"]
_STATED = (  # compiled on first use, since few tables have a title
    rf"[(\[<][^()\[\]<>]*?{_UNIT} ?[:：]? ?([^)\]>]+)|{_UNIT} ?[:：] ?([^)\]>]+)"
    rf"|[(\[]({_WORDS['bare_unit']})[)\]]"
)
_CODE = re.compile(r"0[0-9]{2,}|0[0-9]{1,2}-[0-9]{3,4}-[0-9]{4}|[\w.+-]+@[\w-]+\.[\w.]+")
_YEARS = range(1950, 2050)


def filled(row: Row) -> int:
    return sum(1 for cell in row if not cells.is_empty(cell))


def position(rows: Sequence[Row]) -> int:
    """The first row, unless it is a title: mostly empty, and above a full row of names."""
    width = max(map(filled, rows))
    full = [at for at, row in enumerate(rows) if 2 * filled(row) > width]
    at = next((at for at in full if not _is_unit_line(rows[at])), full[0])
    corner = next(cell for cell in rows[at] if not cells.is_empty(cell))
    is_data = cells.number(corner) is not None or cells.date(corner) is not None
    if is_data or filled(rows[at]) + cells.is_empty(rows[at][0]) < width:
        return _below_units(rows[:at], rows)
    return at


def units(title: Sequence[str]) -> tuple[str, ...]:
    """The units that the lines above the header state, as they are spelt."""
    stated = ("".join(found) for line in title for found in re.findall(_STATED, line))
    listed = (unit for text in stated for unit in re.split("[,，/·](?![0-9])", text))
    return tuple(dict.fromkeys(filter(None, (unit.replace(" ", "") for unit in listed))))


def refuse_data(header: Row, below: Sequence[Row], name: str, number: int) -> None:
    """Fails if the header is a row of data, which every count and sum would then leave out."""
    if cells.is_empty(header[0]) or cells.text(header[0]) in _WORDS["corners"]:
        return
    alike = []
    for at, cell in enumerate(header):
        under = [row[at] for row in below if at < len(row) and not cells.is_empty(row[at])]
        shapes = set(map(_shape, under))
        if len(shapes) == 1 and shapes != {""} and not cells.is_empty(cell):
            if _shape(cell) not in shapes or is_year(cell) and not all(map(is_year, under)):
                return
            alike.append(cell)
    if alike and not _is_series(alike):
        shown = ", ".join(map(cells.text, header))[:80]
        message = f"{name} has no header: row {number} ({shown}) looks like the data below it"
        raise HangyeolError("no_header", message, "add a first row that names the columns in words")


def is_remark(row: Row) -> bool:
    """Whether the row says something about the table, as 작성자: 김 and (단위: 명) do."""
    texts = [cells.text(cell) for cell in row if not cells.is_empty(cell)]
    return _is_unit_line(row) or len(texts) < 3 and any(re.search(r"\D[:：]", t) for t in texts)


def _is_unit_line(row: Row) -> bool:
    """A cell that is nothing but a statement of units names no column."""
    texts = (cells.text(cell).lstrip("([<※* ") for cell in row)
    return any(re.match(f"{_UNIT} ?[:：]", text) for text in texts)


def _below_units(title: Sequence[Row], rows: Sequence[Row]) -> int:
    """With no full row of names: the first row, or the one under a line of units."""
    start = max((at + 1 for at, row in enumerate(title) if _is_unit_line(row)), default=0)
    return next(at for at in range(start, len(rows)) if filled(rows[at]))


def _shape(cell: Cell) -> str:
    if cells.number(cell) is not None:
        return "number"
    return "date" if cells.date(cell) else "code" if _CODE.fullmatch(cells.text(cell)) else ""


def is_year(cell: Cell) -> bool:
    return cells.text(cell).isdigit() and cells.number(cell) in _YEARS


def _is_series(header: list[Cell]) -> bool:
    """Days, rounds and sizes head columns too, and rise by even steps."""
    numbers = [number for cell in header if (number := cells.number(cell)) is not None]
    steps = {second - first for first, second in pairwise(numbers)}
    if len(numbers) < len(header) or len(steps) != 1:
        return False
    return steps == {1} or len(numbers) > 2 and min(steps) > 0
