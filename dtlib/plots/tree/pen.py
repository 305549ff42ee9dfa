"""Drawing in points, so that shapes keep their size beside the text whatever the Axes does."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, ScaledTranslation

from dtlib.plots.fonts import letter
from dtlib.plots.lettering import LINE_HEIGHT, Words
from dtlib.plots.style import INK
from dtlib.plots.tree.key import SWATCH, Key
from dtlib.plots.tree.layout import Box


class Pen:
    """Draws down from the top of an Axes. `middle` is the position that lies at its centre."""

    def __init__(self, ax: Axes, scale: float, middle: float, margin: float = 0) -> None:
        self.ax, self.scale = ax, scale
        self.artists: list[Artist] = []
        frame: Any = ax.transAxes
        inches = Affine2D().translate(-middle, margin / scale).scale(scale / 72, -scale / 72)
        self.transform = inches + ax.figure.dpi_scale_trans + ScaledTranslation(0.5, 1, frame)

    def keep(self, artist: Any) -> None:
        """Make an artist of the Axes part of the drawing, with positions in the pen's points."""
        artist.set(transform=self.transform, clip_on=False, in_layout=False)
        self.artists.append(artist)

    def words(
        self, words: Words, x: float, top: float, colour: str = INK, align: str = "center"
    ) -> None:
        if words.lines:
            style: Any = {
                "ha": align,
                "va": "baseline",
                "linespacing": LINE_HEIGHT,
                "color": colour,
            }
            size = round(words.size * self.scale, 2)
            text = self.ax.text(x, top + words.baseline, str(words), size=size, **style)
            letter(text)
            self.keep(text)

    def box(
        self, box: Box, radius: float, fill: Any, edge: Any, line: float, dashed: bool = False
    ) -> None:
        shape = f"round,pad=0,rounding_size={min(radius, box.height / 2)}"
        patch = FancyBboxPatch(box[:2], box.width, box.height, boxstyle=shape, zorder=1.5)
        patch.set(fc=fill, ec=edge, lw=line * self.scale, ls=(0, (3, 2)) if dashed else "-")
        self.keep(self.ax.add_artist(patch))

    def line(self, path: Path, colour: Any, width: float, zorder: float = 1) -> None:
        patch = PathPatch(path, fill=False, ec=colour, lw=width * self.scale, zorder=zorder)
        self.keep(self.ax.add_artist(patch))

    def polygons(self, corners: Sequence[Any], colours: Sequence[Any]) -> None:
        if len(corners):
            group = PolyCollection(corners, facecolors=colours, linewidths=0, zorder=2)
            self.keep(self.ax.add_collection(group, autolim=False))

    def blocks(self, boxes: Sequence[Box], colours: Sequence[Any]) -> None:
        self.polygons(
            [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in boxes], colours
        )

    def key(self, key: Key, middle: float, top: float) -> None:
        left = middle - key.width / 2
        swatches = [Box(left + x, top + y + 3.5, 10, 10) for x, y, _colour, _name in key.entries]
        self.blocks(swatches, [colour for _x, _y, colour, _name in key.entries])
        for x, y, _colour, name in key.entries:
            self.words(name, left + x + SWATCH, top + y, align="left")
