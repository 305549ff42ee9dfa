"""A key to the classes' colours, in lines that fit under a tree."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dtlib.language import _
from dtlib.plots.lettering import Words, shorten, wrap
from dtlib.plots.tree.cards import SMALL

SWATCH = 13.0  # the room for a patch of colour before its name
_LINE = 17.5
_MOST_NAMED = 20


class Key(NamedTuple):
    entries: list[tuple[float, float, str, Words]]  # left, top, colour and name
    width: float
    height: float


def make_key(colours: Mapping[Any, str], width: float) -> Key:
    named = [(str(label), colour) for label, colour in colours.items()]
    if len(named) > _MOST_NAMED:
        others = _("{count:,} others").format(count=len(named) - _MOST_NAMED + 1)
        named[_MOST_NAMED - 1 :] = [(others, "none")]
    entries, left, top, widest = [], 0.0, 0.0, 0.0
    for name, colour in named:
        words = wrap(shorten(name, SMALL, min(170, width - SWATCH)), SMALL, width)
        if left and left + SWATCH + words.width > width:
            left, top = 0, top + _LINE
        entries.append((left, top, colour, words))
        widest = max(widest, left + SWATCH + words.width)
        left += SWATCH + words.width + 10
    return Key(entries, widest, top + _LINE if entries else 0)
