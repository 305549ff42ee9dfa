"""`plot_tree`: check what was asked for, and give the picture a figure or fit it into an Axes."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase

from dtlib.errors import TableError
from dtlib.language import _, get_language, using_language
from dtlib.learners.engine.settings import check_choice, check_whole
from dtlib.plots.fonts import letter
from dtlib.plots.lettering import LINE_HEIGHT, Words, wrap
from dtlib.plots.style import SLIDE_SIZES, axes_or_new, size_in_points, styled
from dtlib.plots.tree.cards import Deck
from dtlib.plots.tree.charts import read_rows
from dtlib.plots.tree.drawing import MARGIN, draw
from dtlib.plots.tree.fitting import Picture, Room, fit
from dtlib.plots.tree.nested import NestedTree
from dtlib.plots.tree.parts import GrownTree, Part, Route, Subject
from dtlib.plots.tree.shape import draw_shape
from dtlib.tables.encoding import is_one_row
from dtlib.tables.frames import TableLike
from dtlib.tree import Tree

# In points. With margins, a title and a notebook's padding this stays within 12 by 30 inches.
_PAGE = Room(width=826, height=2040, easy_width=740, easy_height=520, folded_height=1000)
_STEP = 6
_TITLE, _TITLE_WIDTH, _TITLE_PAD = 14, 540, 6  # before a picture is enlarged


@styled
def plot_tree(
    tree: Any,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    highlight: Any = None,
    node: Any = None,
    skip: int = 0,
    view: str = "full",
    table: TableLike | None = None,
    mark: Any = None,
    only: Any = None,
) -> Axes:
    """Draw a tree. One that is too large is turned sideways or folded, so that it stays readable.

    Args:
        tree: A `Tree`, a nested dict {column: {branch: subtree}}, or a bare class.
        ax: The Axes to fit it into. Without one, it gets a figure of the size it needs.
        title: Written above it.
        highlight: A row, whose path is marked.
        node: Draw from this node down: its number, or the branches that lead to it.
        skip: Leave out this many of the top node's branches, to see those that were folded.
        view: "full", or "shape" for all the branches and no words.
        table: Rows to chart, with the threshold, in each node that cuts a number.
        mark: A list of nodes to draw attention to.
        only: A list of the nodes to draw, each where it stands in the whole tree.
    """
    check_choice("view", view, ["full", "shape"])
    if view == "shape" and (table is not None or only is not None):
        raise ValueError(
            _('view="shape" shows the whole tree and no charts. Leave out table and only.')
        )
    if table is not None and not isinstance(tree, Tree):
        raise TableError(
            _("A nested dict has no target to chart. Leave out table, or use dtlib.id3.")
        )
    subject = subject_of(tree)
    top = top_part(subject, node, skip)
    route = Route() if highlight is None else subject.route(_one_row(highlight))
    deck = Deck(subject, top, skip, route, _parts(subject, mark), charts=table is not None)
    if view == "shape":
        ax = axes_or_new(ax, (10, 4.5))
        draw_shape(ax, deck)
        _set_title(ax, title)
        return ax

    rows = None if table is None else read_rows(tree, table)
    visible = None if only is None else {a for p in _parts(subject, only) for a in p.lineage()}

    paint = partial(draw, marked=deck.marked, only=visible, rows=rows)
    if ax is None:
        picture = fit(deck, _PAGE, _slides(title))
        ax = _new_axes(picture, title)
    else:
        _prepare_panel(ax, title)
        picture = fit(deck, _room(ax))
    ax.add_artist(_Refitter(ax, deck, paint, paint(ax, picture)))
    return ax


def subject_of(tree: Any) -> Subject:
    return GrownTree(tree) if isinstance(tree, Tree) else NestedTree(tree)


def top_part(subject: Subject, node: Any, skip: int) -> Part:
    """The part that a picture starts from, checked."""
    check_whole("skip", skip, 0)
    top = subject.root if node is None else subject.find(node)
    if skip and skip >= len(top.children):
        message = _("skip must be less than {count}, the number of branches of this node.")
        raise ValueError(message.format(count=len(top.children)))
    return top


def _one_row(row: Any) -> Any:
    if is_one_row(row) or (isinstance(row, pd.DataFrame) and len(row) == 1):
        return row
    raise TableError(_('highlight takes one row, such as table.iloc[0] or {"Outlook": "Sunny"}.'))


def _parts(subject: Subject, nodes: Any) -> frozenset[Part]:
    if nodes is None:
        return frozenset()
    several = pd.api.types.is_list_like(nodes) and not isinstance(nodes, tuple)  # a tuple is a path
    return frozenset(map(subject.find, nodes if several else [nodes]))


def _heading(title: str | None, scale: float = 1, width: float = 0) -> Words:
    text = "" if title is None else str(title)
    return wrap(text, _TITLE * scale, max(width, _TITLE_WIDTH * scale), 3)


def _slides(title: str | None) -> list[tuple[float, float]]:
    """The widths and heights within which a tree under this title is legible on a slide."""
    above = 0 if title is None else _heading(title).height + _TITLE_PAD
    return [(_inside(72 * wide - 2), _inside(72 * high - 2 - above)) for wide, high in SLIDE_SIZES]


def _new_axes(picture: Picture, title: str | None) -> Axes:
    heading = _heading(title, picture.scale, picture.width)
    width, height = (  # rounded up, so that `_room` finds the picture room enough
        ceil((length + 2 * MARGIN) / _STEP) * _STEP + 2
        for length in (max(picture.width, heading.width), picture.height)
    )
    above = heading.height + _TITLE_PAD if heading.lines else 0
    figure = plt.figure(figsize=(width / 72, (height + above) / 72), layout="none")
    ax = figure.add_axes((0, 0, 1, height / (height + above)))
    ax.set_axis_off()
    ax.set_title(
        str(heading), loc="center", size=heading.size, pad=_TITLE_PAD, linespacing=LINE_HEIGHT
    )
    return ax


def _set_title(ax: Axes, title: str | None) -> None:
    if title is not None:
        lines = wrap(str(title), 14, 1.1 * size_in_points(ax)[0], 3)
        ax.set_title(str(lines), loc="center")


def _prepare_panel(ax: Axes, title: str | None) -> None:
    """Give the Axes its title, and the size that the figure's layout will give it."""
    axes_or_new(ax).set_axis_off()
    _set_title(ax, title)
    figure = ax.get_figure(root=True)
    if figure and (engine := figure.get_layout_engine()):
        letter(ax)
        engine.execute(figure)


def _room(ax: Axes) -> Room:
    width, height = map(_inside, size_in_points(ax))
    return Room(width, height, width, height, height)


def _inside(length: float) -> float:
    """The room along an Axes, in coarse steps, since the last point of it varies by system."""
    return max(1, (length + 0.01) // _STEP * _STEP - 2 * MARGIN)


class _Refitter(Artist):
    """Draws the tree afresh if its Axes has changed size, as a layout engine may make it do."""

    zorder = -1  # so that it acts before the old picture is drawn

    def __init__(
        self,
        ax: Axes,
        deck: Deck,
        paint: Callable[[Axes, Picture], list[Artist]],
        drawn: list[Artist],
    ) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._ax, self._deck, self._paint, self._drawn = ax, deck, paint, drawn
        self._room, self._language = _room(ax), get_language()

    def draw(self, renderer: RendererBase) -> None:
        if _room(self._ax) == self._room:
            return
        self._room = _room(self._ax)
        for artist in self._drawn:
            artist.remove()
            # The Axes has already listed it for this drawing, and will still ask it to draw.
            artist.set(visible=False, figure=self._ax.figure)
        with using_language(self._language):
            self._drawn = styled(self._paint)(self._ax, fit(self._deck, self._room))
        for artist in sorted(self._drawn, key=lambda artist: artist.get_zorder()):
            artist.draw(renderer)
