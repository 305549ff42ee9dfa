"""Ready a page's code, printed text and pictures for a narrow screen. The assets do the rest."""

import re
from base64 import b64decode
from contextlib import suppress
from io import BytesIO

from bs4 import BeautifulSoup, Tag
from PIL import Image

from dtlib.language import _

_IN_COLUMNS = re.compile(r"  |\t")


def fit(cells: BeautifulSoup) -> None:
    for block in cells.select(".highlight > pre"):
        _part_into_lines(cells, block, is_code=True)
    for block in cells.select(".output > pre"):
        _part_into_lines(cells, block, is_code=False)
    for picture in cells.select("img[src]"):
        _reserve_room(picture)


def words() -> dict[str, str]:
    """What the scripts that fit a page have to say."""
    return {"sideways": _("Scroll sideways for the rest"), "close": _("Close")}


def _part_into_lines(cells: BeautifulSoup, block: Tag, is_code: bool) -> None:
    """Let each line wrap under its own start. One that is printed in columns scrolls instead."""
    lines = [cells.new_tag("span")]
    for part in list(block.contents):
        for piece in re.findall(r".*\n|.+", part.get_text()):
            style = part.attrs if isinstance(part, Tag) else None  # its colour
            lines[-1].append(cells.new_tag("span", attrs=style, string=piece) if style else piece)
            if piece.endswith("\n"):
                lines.append(cells.new_tag("span"))
    block.clear()
    for line in lines:
        if text := line.get_text():
            line["class"] = (
                "line in-columns" if not is_code and _IN_COLUMNS.search(text) else "line"
            )
            if is_code and (indent := len(text) - len(text.lstrip(" "))):
                line["style"] = f"--indent: {indent}ch"
            block.append(line)


def _reserve_room(picture: Tag) -> None:
    """A picture whose shape is known can load when it is reached, and move nothing as it does."""
    kind, _comma, content = str(picture["src"]).partition(";base64,")
    if kind.startswith("data:image/") and not {"width", "height"} & picture.attrs.keys():
        with suppress(OSError, ValueError), Image.open(BytesIO(b64decode(content))) as image:
            picture["width"], picture["height"] = map(str, image.size)
    if {"width", "height"} <= picture.attrs.keys():
        picture["loading"] = "lazy"
