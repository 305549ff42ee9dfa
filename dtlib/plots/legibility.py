"""What a slide or a phone must know of a picture: its size, its smallest text and its panels."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, FigureBase
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxBase

CROP_MARGIN = 0.1  # in inches, round a picture that is cropped to what it shows
_PANEL_MARGIN = 0.025


def legibility(figure: Figure, *, cropped: bool = False) -> dict[str, Any]:
    """The measurements of a figure, as an output's metadata holds them.

    `width`, `height` and `smallest_text` are in pixels at the figure's own dpi. `panels` are the
    pieces that can be stacked, in reading order: [left, top, right, bottom] as fractions of the
    picture. `cropped` is for one saved with `bbox_inches="tight"`.
    """
    figure.draw_without_rendering()  # it may last have been drawn at another resolution
    frame = figure.bbox
    if cropped:
        frame = figure.get_tightbbox().padded(CROP_MARGIN).transformed(figure.dpi_scale_trans)
    found: dict[str, Any] = {"width": round(frame.width), "height": round(frame.height)}
    if sizes := [float(text.get_fontsize()) for text in _texts(figure)]:
        found["smallest_text"] = round(min(sizes) * float(figure.dpi) / 72, 2)
    if panels := _panels(figure):
        margin = _PANEL_MARGIN * figure.dpi
        found["panels"] = [_fractions(panel.padded(margin), frame) for panel in panels]
    return found


def _texts(artist: Artist) -> Iterator[Text]:
    """The texts that show."""
    if not artist.get_visible() or (isinstance(artist, Axis) and not artist.axes.axison):
        return
    if isinstance(artist, Text) and artist.get_text().strip():
        yield artist
    children = artist.get_children()
    if isinstance(artist, Axis):  # whose children include ticks that are no longer used
        children = [artist.label, artist.offsetText, *artist.get_ticklabels(which="both")]
    for child in children:
        yield from _texts(child)


def _panels(figure: Figure) -> list[Bbox]:
    """A box for each Axes and each title or legend of the figure, if Axes stand side by side."""
    has_colour_bar = any(ax.get_label() == "<colorbar>" for ax in figure.axes)
    if len(figure.axes) < 2 or has_colour_bar or figure.get_supxlabel() or figure.get_supylabel():
        return []
    boxes = _joined(_extents(figure))
    plots = [box for box in boxes if any(box.fully_overlaps(ax.bbox) for ax in figure.axes)]
    if not any(_level(one, other) for one, other in combinations(plots, 2)):
        return []
    return sorted(boxes, key=lambda box: (-max(b.y1 for b in boxes if _level(b, box)), box.x0))


def _extents(figure: FigureBase) -> Iterator[Bbox]:
    """The room that each thing in the figure takes, with whatever it cannot be read without."""
    for artist in figure.get_children()[1:]:  # the first is the background
        if isinstance(artist, FigureBase):
            yield from _extents(artist)
        elif artist.get_visible() and (box := artist.get_tightbbox()) and any(box.size):
            words = [text.get_tightbbox() for text in getattr(artist, "texts", ())]
            scales = _scale_lenders(artist) if isinstance(artist, Axes) else ()
            yield Bbox.union([box, *scales, *(w for w in words if w and w.width > 1)])


def _scale_lenders(ax: Axes) -> Iterator[Bbox]:
    """For a shared axis that has no numbers of its own, the nearest Axes that shows them."""
    for name, shared in (("xaxis", ax.get_shared_x_axes()), ("yaxis", ax.get_shared_y_axes())):
        numbered = [a for a in shared.get_siblings(ax) if getattr(a, name).get_ticklabels()]
        if ax.axison and numbered:
            yield min((a.bbox for a in numbered), key=lambda box: abs(box.p0 - ax.bbox.p0).sum())


def _joined(boxes: Iterator[Bbox]) -> list[Bbox]:
    """The boxes, with those that overlap made into one."""
    apart: list[Bbox] = []
    for box in boxes:
        while touching := [other for other in apart if other.fully_overlaps(box)]:
            apart = [other for other in apart if other not in touching]
            box = Bbox.union([box, *touching])
        apart.append(box)
    return apart


def _level(one: Bbox, other: Bbox) -> bool:
    return bool(one.y0 < other.y1 and other.y0 < one.y1)


def _fractions(box: Bbox, frame: BboxBase) -> list[float]:
    (left, bottom), (right, top) = ((box.get_points() - frame.p0) / frame.size).clip(0, 1).tolist()
    return [round(edge, 4) for edge in (left, 1 - top, right, 1 - bottom)]
