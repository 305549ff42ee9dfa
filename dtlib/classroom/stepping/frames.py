"""The calls as images: a still of the tree for each, or the frames of a GIF."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from dtlib.classroom.stepping.calls import Call, Score
from dtlib.language import _
from dtlib.plots.growth import draw_stage
from dtlib.plots.legibility import legibility
from dtlib.plots.lettering import Words, shorten, wrap
from dtlib.plots.style import ACCENT, GREY, INK, PALE, styled
from dtlib.plots.tree.drawing import MARGIN
from dtlib.plots.tree.fitting import Picture
from dtlib.plots.tree.layout import Box
from dtlib.plots.tree.pen import Pen

_DPI = 96
_NEAR = 26  # colours this close, out of 255, pass for one another
_PANEL, _EDGE = 330, 16  # in points: the width of the words beside the tree, and the margin
_SIZE, _LINE = 12, 16  # of the panel's type, and of a line with a bar


@styled
def stills(picture: Picture, calls: Sequence[Call]) -> tuple[list[bytes], float]:
    """A PNG of the tree so far for each call, all of one size, and their smallest text in px."""
    size = picture.width + 2 * MARGIN, picture.height + 2 * MARGIN
    images = []
    for call in calls:
        figure = _figure(*size)
        draw_stage(_axes(figure, Box(0, 0, *size)), picture, call.stage)
        images.append(_image(figure))
    smallest_text = legibility(figure)["smallest_text"]  # the last has the whole tree
    return [_file(image, "png") for image in _in_one_palette(images)], smallest_text


@styled
def animation(picture: Picture, calls: Sequence[Call], seconds: float) -> bytes:
    """A GIF with the tree on the left and the call in words on the right."""
    panels = [_panel(call) for call in calls]
    tree = Box(_EDGE, _EDGE, picture.width + 2 * MARGIN, picture.height + 2 * MARGIN)
    height = max(tree.height, *(sum(entry.height for entry in panel) for panel in panels))
    words = Box(tree.width + 2.5 * _EDGE, _EDGE, _PANEL, height)
    frames = []
    for call, panel in zip(calls, panels, strict=True):
        figure = _figure(words.left + _PANEL + _EDGE, height + 2 * _EDGE)
        draw_stage(_axes(figure, tree), picture, call.stage)
        _write(Pen(_axes(figure, words), 1, _PANEL / 2), panel)
        frames.append(_image(figure))
    frames = _in_one_palette(frames)
    times = [round(1000 * seconds)] * (len(frames) - 1) + [round(2000 * seconds)]
    return _file(frames[0], "gif", save_all=True, append_images=frames[1:], duration=times, loop=0)


def _figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width / 72, height / 72), dpi=_DPI)


def _axes(figure: Figure, box: Box) -> Axes:
    width, height = figure.get_size_inches() * 72
    corner = box.left / width, 1 - (box.top + box.height) / height
    ax = figure.add_axes((*corner, box.width / width, box.height / height))
    ax.set_axis_off()
    return ax


def _image(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _in_one_palette(images: list[Image.Image]) -> list[Image.Image]:
    """The images in a few shared colours: small files, and nothing flickers between frames."""
    counts: Counter[Any] = Counter()
    for image in images:
        found = image.getcolors(image.width * image.height) or ()
        counts.update({colour: count for count, colour in found})
    colours = np.array([colour for colour, _count in counts.most_common()])
    # The commonest colour not yet near one of the palette joins it, so flat fills stay exact.
    palette: list[np.ndarray] = []
    distance, nearest = np.full(len(colours), np.inf), np.zeros(len(colours), dtype=np.uint8)
    while distance.max() > _NEAR and len(palette) < 255:
        palette.append(colours[np.argmax(distance > _NEAR)])
        to_new = np.linalg.norm(colours - palette[-1], axis=1)
        nearest[to_new < distance] = len(palette) - 1
        distance = np.minimum(distance, to_new)
    lookup = np.zeros((256, 256, 256), dtype=np.uint8)
    lookup[tuple(colours.T)] = nearest
    coded = [Image.fromarray(lookup[tuple(np.moveaxis(np.asarray(i), 2, 0))]) for i in images]
    for image in coded:
        image.putpalette(np.concatenate(palette).tolist())
    return coded


def _file(image: Image.Image, kind: str, **options: object) -> bytes:
    file = BytesIO()
    image.save(file, kind, optimize=True, **options)
    return file.getvalue()


class _Entry(NamedTuple):
    """A piece of the panel: some words, and perhaps a bar for each column's score."""

    words: Words
    colour: str
    indent: float
    gap: float  # above it
    scores: Sequence[Score] = ()

    @property
    def height(self) -> float:
        return self.gap + self.words.height + _LINE * len(self.scores)


def _panel(call: Call) -> list[_Entry]:
    def text(
        words: str, colour: str = INK, gap: float = 0, lines: int = 3, indent: float = 0
    ) -> _Entry:
        return _Entry(wrap(words, _SIZE, _PANEL - indent, lines), colour, indent, gap)

    return [
        _Entry(wrap(call.title, 17, _PANEL, 2), ACCENT, 0, 0),
        text(_("Call stack"), GREY, gap=8),
        *(text(frame, lines=2, indent=12 * n) for n, frame in enumerate(call.stack)),
        text(call.rows, gap=8),
        text(call.labels),
        text(call.columns_left),
        *[text(call.score_name, GREY, gap=8)._replace(scores=call.scores)] * bool(call.scores),
        text(call.outcome, ACCENT, gap=8, lines=7),
    ]


def _write(pen: Pen, panel: list[_Entry]) -> None:
    top = 0.0
    for entry in panel:
        pen.words(entry.words, entry.indent, top + entry.gap, entry.colour, align="left")
        top += entry.height
        for number, score in enumerate(entry.scores):
            longest = max(score.value for score in entry.scores) or 1
            _bar(pen, score, score.value / longest, top - _LINE * (len(entry.scores) - number))


def _bar(pen: Pen, score: Score, share: float, top: float) -> None:
    pen.words(wrap(shorten(score.column, _SIZE, 145), _SIZE, _PANEL), 0, top, align="left")
    bar = Box(150, top + 3, 100 * share, _LINE - 6)
    pen.blocks([bar], [ACCENT if score.wins else PALE])
    pen.words(wrap(score.text, _SIZE, _PANEL), bar.left + bar.width + 5, top, align="left")
