"""Ready a page's code, printed text and pictures for a narrow screen. The assets do the rest."""

import re
from base64 import b64decode
from contextlib import suppress
from io import BytesIO
from typing import Any

from bs4 import BeautifulSoup, Tag
from PIL import Image

from dtlib.language import _

_IN_COLUMNS = re.compile(r"\S(  |\t)")
_SHORT = 16  # bytes of UTF-8: a table's cell that is better wide than broken
_USUAL_POINTS = 10  # the size of matplotlib's text, for a picture that does not give its own


def fit(cells: BeautifulSoup) -> None:
    for block in cells.select(".highlight > pre"):
        _part_into_lines(cells, block, is_code=True)
    for block in cells.select(".output > pre"):
        _part_into_lines(cells, block, is_code=False)
    for picture in cells.select("img[src]"):
        _measure(picture)
    for head in cells.select("table.dataframe > thead"):
        _join_headings(head)
    for cell in cells.select("table:not(.dataframe) :is(td, th)"):
        if "$" in cell.get_text():
            cell["data-holds"] = "formula"
        elif cell.name == "td" and len(cell.get_text().encode(errors="replace")) <= _SHORT:
            cell["data-holds"] = "little"


def words() -> dict[str, str]:
    """What the scripts that fit a page have to say."""
    return {
        "sideways": _("Scroll sideways for the rest"),
        "whole": _("Whole picture"),
        "close": _("Close"),
    }


def _part_into_lines(cells: BeautifulSoup, block: Tag, is_code: bool) -> None:
    """Let each line wrap under its own start. One that is printed in columns scrolls instead."""
    lines = [cells.new_tag("span")]
    for part in list(block.contents):
        for piece in re.findall(r".*\n|.+", part.get_text()):
            style: Any = part.attrs if isinstance(part, Tag) else None  # its colour
            lines[-1].append(cells.new_tag("span", attrs=style, string=piece) if style else piece)
            if piece.endswith("\n"):
                lines.append(cells.new_tag("span"))
    block.clear()
    for line in lines:
        if text := line.get_text():
            line["class"] = (
                "line in-columns" if not is_code and _IN_COLUMNS.search(text) else "line"
            )
            if indent := len(text) - len(text.lstrip(" ")):
                line["style"] = f"--indent: {indent}ch"
            block.append(line)


def _measure(picture: Tag) -> None:
    """Supply what a picture does not say of itself. With its shape known, it can load lazily."""
    kind, _comma, content = str(picture["src"]).partition(";base64,")
    if kind.startswith("data:image/"):
        with suppress(OSError, ValueError), Image.open(BytesIO(b64decode(content))) as image:
            if not {"width", "height"} & picture.attrs.keys():
                picture["width"], picture["height"] = map(str, image.size)
            if image.info.get("Software", "").startswith("Matplotlib") and "dpi" in image.info:
                dpi = image.info["dpi"][0] * float(str(picture.get("width"))) / image.width
                picture.attrs.setdefault("data-smallest-text", f"{_USUAL_POINTS * dpi / 72:.2f}")
    if {"width", "height"} <= picture.attrs.keys():
        picture["loading"] = "lazy"


def _join_headings(head: Tag) -> None:
    """pandas gives the index's name a row of its own. Move it up, beside the columns' names."""
    rows = [row.select("th") for row in head.select("tr")]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]):
        pairs = list(zip(*rows, strict=True))
        if not any(upper.get_text() and lower.get_text() for upper, lower in pairs):
            for upper, lower in pairs:
                upper.extend(list(lower.contents))
            head.select("tr")[1].decompose()
