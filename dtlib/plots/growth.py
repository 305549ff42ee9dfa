"""A tree as the recursion grows it, one call to a panel."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from dtlib.language import _
from dtlib.plots.lettering import shorten, width_of
from dtlib.plots.style import PALE, WIDE, styled
from dtlib.plots.tree.cards import Card, Deck
from dtlib.plots.tree.drawing import MARGIN, draw
from dtlib.plots.tree.fitting import Picture, Room, fit
from dtlib.plots.tree.parts import Part
from dtlib.plots.tree.plot import subject_of

_PAGE = (72 * WIDE[0], 2100)  # in points
_MOST_PANELS = 16
_TITLE, _GAP = 21, 4.2  # the room above a panel, and between panels
_SIDE = 2  # between a tree and the sides of its frame
_TITLE_SIZE, _WIDEST_TITLE = 12, 255
_ONE_OF_EIGHT = (  # the room for a tree when a slide has two rows of four
    72 * WIDE[0] / 4 - _GAP - 2 * _SIDE,
    72 * WIDE[1] / 2 - _GAP - 2 * MARGIN - _TITLE,
)
_PANEL = Room(378, 420, *_ONE_OF_EIGHT, folded_height=300)


class Stage(NamedTuple):
    """A picture as it stands when one of its cards has just been drawn."""

    card: Card
    so_far: frozenset[Part]

    @property
    def name(self) -> str:
        calls = range(self.card.part.calls.start, self.card.parts[-1].calls.stop)
        if not calls:
            return _("No call needed")
        if len(calls) == 1 or self.card.kind != "fold":
            return _("Call {number}").format(number=calls[0])
        return _("Calls {first} to {last}").format(first=calls[0], last=calls[-1])


def stages(picture: Picture) -> Iterator[Stage]:
    """The picture's cards in the order of the recursion, which is that of the nodes' numbers."""
    so_far: frozenset[Part] = frozenset()
    for place in picture.layout.places:
        so_far |= {place.card.part}
        yield Stage(place.card, so_far)


def draw_stage(ax: Axes, picture: Picture, stage: Stage) -> None:
    draw(ax, picture, marked={stage.card.part}, only=stage.so_far)


@styled
def plot_growth(tree: Any) -> list[Axes]:
    """A panel for each call: the tree so far, with that call's node marked.

    `tree` is a `Tree` or a nested dict. Of a large tree, the first calls and the last are shown.
    """
    subject = subject_of(tree)
    picture = fit(Deck(subject, subject.root, has_notes=False), _PANEL, [_ONE_OF_EIGHT])
    shown = list(stages(picture))
    longest = max(width_of(_title(stage), _TITLE_SIZE) for stage in shown)
    inside = max(picture.width + 2 * _SIDE, min(longest, _WIDEST_TITLE))
    width = inside + _GAP
    height = picture.height + 2 * MARGIN + _TITLE + _GAP
    across = min(len(shown), max(1, int(_PAGE[0] // width)))
    most = min(_MOST_PANELS, across * int(_PAGE[1] // height))
    if len(shown) > most:
        shown[most - 1 :] = shown[-1:]
    down = ceil(len(shown) / across)
    across = ceil(len(shown) / down)  # so that the last row is not nearly empty

    figure = plt.figure(figsize=(across * width / 72, down * height / 72), layout="none")
    size = (1 - _GAP / width) / across, (1 - (_TITLE + _GAP) / height) / down
    for number, stage in enumerate(shown):
        row, column = divmod(number, across)
        corner = (column + _GAP / 2 / width) / across, 1 - (row + 1 - _GAP / 2 / height) / down
        ax = figure.add_axes((*corner, *size))
        ax.set_axis_off()
        ax.set_title(shorten(_title(stage), _TITLE_SIZE, inside), size=_TITLE_SIZE, pad=4)
        draw_stage(ax, picture, stage)
        ax.add_artist(
            Rectangle((0, 0), 1, 1, transform=ax.transAxes, fill=False, ec=PALE, clip_on=False)
        )
    return figure.axes


def _title(stage: Stage) -> str:
    part = stage.card.part
    if part.parent is None:
        where = _("all the rows")
    elif len(stage.card.parts) > 1:
        where = _("the other branches")
    else:
        sign = "" if part.branch.startswith(("≤ ", "> ")) else "= "
        where = f"{part.parent.heading} {sign}{part.branch}"
    return _("{column}: {branch}").format(column=stage.name, branch=where)
