"""Draw a picture whose layout is settled."""

from collections.abc import Collection
from itertools import accumulate
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.path import Path

from dtlib.plots.lettering import wrap
from dtlib.plots.style import ACCENT, GREY, INK, PALE, tint
from dtlib.plots.tree.cards import BAR, LARGE, PAD, Card
from dtlib.plots.tree.charts import Rows, draw_charts
from dtlib.plots.tree.fitting import Picture
from dtlib.plots.tree.layout import ARROW, Box, Direction, Place
from dtlib.plots.tree.parts import Part
from dtlib.plots.tree.pen import Pen

MARGIN = 4.0  # round a picture, for the halo of a marked card
_BRANCH = "#8C8C8C"
_DETAIL = "#444444"


def draw(
    ax: Axes,
    picture: Picture,
    marked: Collection[Part] = (),
    only: Collection[Part] | None = None,
    rows: Rows | None = None,
) -> list[Artist]:
    """Draw the picture, or `only` some of its parts with a question mark for each child to come."""
    layout, route = picture.layout, picture.deck.route.shares
    pen = Pen(ax, picture.scale, layout.width / 2, MARGIN)
    holding = {above for part in marked for above in part.lineage()}
    drawn: dict[int, Place] = {}
    for number, place in enumerate(layout.places):
        card = place.card
        if number and place.parent not in drawn:
            continue
        share = sum(route.get(part, 0) for part in card.parts) if route else 0
        is_marked = any(p in (holding if card.kind == "fold" else marked) for p in card.parts)
        faded = bool(route) and not share
        if number:
            _branch(pen, drawn[place.parent], place, layout.direction, min(share, 1), faded)
        if is_marked:
            _halo(pen, place)
        if only is not None and not any(part in only for part in card.parts):
            _awaited(pen, place.box)
            continue
        _card(pen, card, place.box, bool(share) or is_marked, faded)
        drawn[number] = place
    if rows is not None:
        draw_charts(pen, picture.deck, [p for p in drawn.values() if p.card.has_chart], rows)
    pen.key(picture.key, layout.width / 2, picture.foot)
    pen.words(picture.notes, layout.width / 2, picture.foot + picture.key.height, _DETAIL)
    return pen.artists


def _radius(card: Card) -> float:
    return 7 if card.kind in ("leaf", "empty") else 2.5


def _halo(pen: Pen, place: Place) -> None:
    x, y, width, height = place.box
    around = Box(x - 3, y - 3, width + 6, height + 6)
    pen.box(around, _radius(place.card) + 3, tint(ACCENT, 0.35), "none", 0)


def _awaited(pen: Pen, box: Box) -> None:
    pen.box(box, 2.5, "white", _BRANCH, 0.8, dashed=True)
    mark = wrap("?", LARGE, box.width)
    pen.words(mark, box.centre[0], box.centre[1] - mark.height / 2, GREY)


def _card(pen: Pen, card: Card, box: Box, stressed: bool, faded: bool) -> None:
    strength = 0.4 if faded else 1
    fill = {"leaf": tint(card.colour, 0.2 * strength), "fold": "#F3F3F3"}.get(card.kind, "white")
    edge = ACCENT if stressed else tint(card.colour, strength)
    line = 1.8 if stressed else 1.2 if card.kind == "leaf" else 0.8
    pen.box(box, _radius(card), fill, edge, line, dashed=card.kind in ("empty", "fold"))
    top = box.top + 0.5
    pen.words(card.heading, box.centre[0], top, GREY if faded else INK)
    pen.words(card.detail, box.centre[0], top + card.heading.height, GREY if faded else _DETAIL)

    left, width = box.left + PAD, box.width - 2 * PAD
    top += card.heading.height + card.detail.height - 0.7
    starts = accumulate((share for _colour, share in card.bar), initial=0.0)
    blocks = [
        Box(left + start * width, top, share * width, BAR)
        for start, (_colour, share) in zip(starts, card.bar, strict=False)
    ]
    pen.blocks(blocks, [tint(colour, strength) for colour, _share in card.bar])


def _branch(
    pen: Pen, parent: Place, place: Place, direction: Direction, share: float, faded: bool
) -> None:
    """A curve from the parent to the label, and an arrow from the label to the card."""

    def point(along: float, across: float) -> tuple[float, float]:
        return (across, along) if direction == "down" else (along, across)

    axis = int(direction == "down")  # of growth
    start, tip = parent.box[axis] + parent.box[axis + 2], place.box[axis] - 0.6
    old, new = parent.box.centre[1 - axis], place.box.centre[1 - axis]
    first, last = place.bend
    pause = tip - 4 if direction == "tight" else place.label[axis] - 0.5
    middle = (first + last) / 2
    course = [(start, old), (first, old), (middle, old), (middle, new), (last, new), (pause, new)]
    course += [(tip - ARROW + 0.5, new), (tip - 3, new)]
    codes: Any = [
        Path.MOVETO,
        Path.LINETO,
        *[Path.CURVE4] * 3,
        Path.LINETO,
        Path.MOVETO,
        Path.LINETO,
    ]
    colour = ACCENT if share else PALE if faded else _BRANCH
    path = Path([point(*spot) for spot in course], codes)
    pen.line(path, colour, 1 + 1.4 * share, zorder=1.2 if share else 1)
    half = 2.4 + share
    head = [point(tip, new), point(tip - 4.8, new - half), point(tip - 4.8, new + half)]
    pen.polygons([head], [colour])
    ink = ACCENT if share else GREY if faded else INK
    if direction == "tight":
        pen.words(place.card.label, place.label.left, place.label.top, ink, align="left")
    else:
        pen.words(place.card.label, place.label.centre[0], place.label.top, ink)
