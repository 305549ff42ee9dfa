"""Text measured and wrapped before it is drawn, in points.

Widths come from the font's own table and not from a rendering, which is hinted to the pixels of
one system. So a layout is the same on every system and at every resolution.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from matplotlib.ft2font import LoadFlags

from dtlib.plots.fonts import course_fonts, family_for, font_of, legible

LINE_HEIGHT = 1.25  # in units of the type size
_HINTING = 0.035  # how much wider a rendered character may be than the font's table says
_PLAY = 0.16  # how far a line's box moves up or down with the letters in it
_ROUNDING = 0.04  # how much further apart matplotlib 3.10 may set two lines, in whole pixels
_DESCENT = 0.38  # from the last baseline to the bottom
_CHINESE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WORD = re.compile(  # what a line does not end inside
    rf"(?:(?<!\S)[{_CHINESE}]{{2,4}}(?!\S)"  # a short Chinese word between spaces
    rf"|（?[{_CHINESE}]"
    rf"|[^ {_CHINESE}][^ \-_/{_CHINESE}]*[-_/]?)"
    r"[，。；：）、]* *| +"
)


@dataclass(frozen=True)
class Words:
    """Lines of text in one size."""

    lines: tuple[str, ...]
    size: float
    width: float

    @property
    def height(self) -> float:
        count = len(self.lines)
        return (count * LINE_HEIGHT + (count - 1) * _ROUNDING + _PLAY) * self.size if count else 0

    @property
    def baseline(self) -> float:
        """How far below the top the last line stands."""
        return self.height - _DESCENT * self.size

    def __str__(self) -> str:
        return "\n".join(self.lines)


@cache
def _advance(character: str) -> float:
    """A character's width, in units of the type size."""
    font = font_of(family_for(character) or course_fonts()[0])
    font.set_size(100, 72)
    glyph = font.load_glyph(font.get_char_index(ord(character)), LoadFlags.NO_HINTING)
    return round(glyph.linearHoriAdvance / 65536 / 100, 3)


def width_of(line: str, size: float) -> float:
    """How wide one line of text is."""
    line = legible(line)
    return (sum(map(_advance, line)) + _HINTING * len(line)) * size


def wrap(text: str, size: float, width: float, most_lines: int = 6) -> Words:
    """Text in lines of at most this width. One that is too long loses its middle."""
    text = legible(text[:1000] + text[1000:][-99:]).replace("\u3000", " ")
    lines = [line for part in text.splitlines() for line in _lines(part, size, width)]
    if len(lines) > most_lines:
        ending = " ".join(lines[-2:])
        while len(ending) > 1 and width_of("…" + ending, size) > width:
            ending = ending[1:]
        lines[most_lines - 1 :] = ["…" + ending]
    return Words(tuple(lines), size, max((width_of(line, size) for line in lines), default=0))


def shorten(text: str, size: float, width: float) -> str:
    """Text as one line of at most this width. One that is too long loses its middle."""
    text = " ".join(text.split())
    text = legible(text, brief=width_of(text, size) > width)
    line, kept = text, min(len(text), 200)
    while kept > 1 and width_of(line, size) > width:
        kept -= 1
        line = text[: kept - kept // 3] + "…" + text[len(text) - kept // 3 :]
    return line


def _lines(text: str, size: float, width: float) -> list[str]:
    lines = [""]
    for word in _WORD.findall(text):
        for piece in [word] if width_of(word.rstrip(), size) <= width else _letters(word):
            if lines[-1] and width_of((lines[-1] + piece).rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def _letters(word: str) -> list[str]:
    """The characters, each with the marks that stand on it."""
    letters = [""]
    for character in word:
        if unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
