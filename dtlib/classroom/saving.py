"""Save a table or a picture, without ever overwriting a file."""

import re
from datetime import date, datetime, timedelta
from io import BytesIO
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.plots.style import course_style
from dtlib.tables.cells.quantities import clock_text

#: Each kind of picture, with the details to leave out so that the same picture has the same bytes.
_PICTURES: dict[str, Any] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's limits
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠].|[\t\r]", re.DOTALL)
_NUMBER = re.compile(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def save(thing: Any, path: str | PathLike[str]) -> Path:
    """Save a DataFrame or Series as CSV or xlsx, or a Figure or Axes as PNG, SVG or PDF.

    If `tree.png` exists and holds something else, `tree-2.png` is tried, and so on, and a
    sentence says so. A file that already holds just this is left as it is. Missing folders are
    made. Gives the path used.
    """
    path = Path(path).expanduser()
    if isinstance(thing, pd.DataFrame | pd.Series):
        path = _with_ending(path, [".csv", ".xlsx"])
        content_of = as_csv if path.suffix.lower() == ".csv" else _workbook
        return _write_under_a_free_name(content_of(pd.DataFrame(thing)), path)
    figure = thing.get_figure(root=True) if isinstance(thing, Axes) else thing
    if isinstance(figure, Figure):
        path = _with_ending(path, list(_PICTURES))
        return _write_under_a_free_name(_picture(figure, path.suffix.lower()), path)
    raise ValueError(
        _('Give a table or a picture first, as in dtlib.save(dtlib.plot_tree(tree), "tree.png").')
    )


def _with_ending(path: Path, endings: list[str]) -> Path:
    if path.is_dir() or path.suffix.lower() not in ["", *endings]:
        message = _("Give a file name that ends in {endings}, not {name!r}.")
        raise ValueError(message.format(endings=_(" or ").join(endings), name=str(path)))
    return path if path.suffix else path.with_suffix(endings[0])


def _has_labels(table: pd.DataFrame) -> bool:
    """Whether the row labels do more than count the rows."""
    return any(table.index.names) or not table.index.equals(pd.RangeIndex(len(table)))


def _workbook(table: pd.DataFrame) -> bytes:
    """A workbook, whose cells have types, so that text such as 007 or =1+1 stays text."""
    labels = table.index.nlevels * _has_labels(table)
    if len(table) + 1 > _SHEET_ROWS or len(table.columns) + labels > _SHEET_COLUMNS:
        message = _(
            "A worksheet holds {rows:,} rows, counting the header, and {columns:,} columns. "
            "This table is larger, so save it as .csv."
        )
        raise TableError(message.format(rows=_SHEET_ROWS, columns=_SHEET_COLUMNS))
    content, cells = BytesIO(), table.astype(object).map(_for_workbook)
    if cells.columns.nlevels > 1:
        cells.columns = [" / ".join(filter(None, map(str, name))) for name in cells.columns]
    with pd.ExcelWriter(content, engine="xlsxwriter") as writer:
        writer.book.set_properties({"created": datetime(2000, 1, 1)})  # the same bytes each time
        sheet = writer.book.add_worksheet()
        sheet.add_write_handler(str, _write_text)
        cells.rename(index=_for_workbook, columns=_for_workbook).to_excel(
            writer, sheet_name=sheet.name, index=_has_labels(table), merge_cells=False
        )
    return content.getvalue()


def _for_workbook(cell: Any) -> Any:
    """As text, what a workbook would change, such as 16 digits, a time zone or the year 1899."""
    if isinstance(cell, str) and len(cell) > _CELL_LENGTH:
        message = _(
            "A cell of a worksheet holds {limit:,} characters, and the text that begins "
            "{start!r} has {length:,}. Save the table as .csv."
        )
        raise TableError(message.format(limit=_CELL_LENGTH, start=cell[:20], length=len(cell)))
    is_long = isinstance(cell, int) and abs(cell) >= 10**15
    is_early = isinstance(cell, date) and (cell.year, cell.month) < (1900, 3)
    return str(cell) if is_long or is_early or getattr(cell, "tzinfo", None) else _on_a_clock(cell)


def _on_a_clock(cell: Any) -> Any:
    return clock_text(cell) if isinstance(cell, timedelta) else cell


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    return (sheet.write_string if text else sheet.write_blank)(row, column, text, *style)


def as_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark by which Excel knows it."""
    safe = table.rename(index=_as_text, columns=_as_text)
    safe.index = safe.index.set_names([_as_text(name) for name in safe.index.names])
    safe.columns = safe.columns.set_names([_as_text(name) for name in safe.columns.names])
    for position, dtype in enumerate(table.dtypes):
        if dtype.kind in "OSUm":
            cells = map(_on_a_clock, safe.iloc[:, position].tolist())
            safe.isetitem(position, pd.array(list(map(_as_text, cells)), dtype=object))
    return safe.to_csv(index=_has_labels(table), lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula, with an apostrophe to stop that."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _picture(figure: Figure, ending: str) -> bytes:
    content = BytesIO()
    with mpl.rc_context(course_style() | {"svg.hashsalt": "dtlib"}):
        figure.savefig(
            content, format=ending[1:], dpi=200, bbox_inches="tight", metadata=_PICTURES[ending]
        )
    return content.getvalue()


def _write_under_a_free_name(content: bytes, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    candidate, numbers = path, count(2)
    while not _holds(candidate, content):
        if candidate.exists() or candidate.is_symlink():
            candidate = path.with_stem(f"{path.stem}-{next(numbers)}")
        else:
            with candidate.open("xb") as file:
                file.write(content)
            break
    if candidate != path:
        message = _("{taken} already holds something else, so this is saved as {used}.")
        print(message.format(taken=path.as_posix(), used=candidate.as_posix()))
    return candidate


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
