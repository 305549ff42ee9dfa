"""The picture of a game: the student's tree, and the choices or ID3's tree to go with it."""

from dataclasses import replace
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from dtlib.classroom.sliders.game import Game
from dtlib.classroom.sliders.view import fixed_figure
from dtlib.language import _
from dtlib.plots.lettering import shorten
from dtlib.plots.style import class_colours
from dtlib.plots.tree.cards import Deck
from dtlib.plots.tree.drawing import MARGIN, draw
from dtlib.plots.tree.fitting import Picture, Room, fit
from dtlib.plots.tree.parts import GrownTree, column_text, with_signs
from dtlib.rounding import rounded
from dtlib.tables.encoding import Dataset
from dtlib.tree import Node, Tree
from dtlib.tree.arrays import first_best
from dtlib.tree.wording import leaves_text

_MOST_STRIPS = 7  # columns whose branches are shown
_MOST_NAMED = 6  # classes in the key
_GAP = 0.03  # between branches, as a share of a strip

# In points.
_STRIP = 340.0  # the length of a strip
_HALF, _PANEL, _TITLE = 374.0, 326.0, 60.0  # a panel's width and height, and the room above it
_SIDE_BY_SIDE = Room(width=356, height=314, easy_width=356, easy_height=314, folded_height=314)
_STACKED = Room(width=730, height=4000, easy_width=730, easy_height=440, folded_height=1000)


def draw_board(game: Game, rival: Tree | None, show_gains: bool) -> Figure:
    """Two panels: side by side while the trees fit whole, and then one above the other."""
    own = game.tree()
    trees = [own] if rival is None else [own, rival]
    decks = [_deck(own, None if game.is_finished else game.current(own)), *map(_deck, trees[1:])]
    pictures = _at_one_scale(decks, _SIDE_BY_SIDE)
    if any(map(_is_folded, pictures)):
        pictures = _at_one_scale(decks, _STACKED)
        figure, panels = _stacked(pictures)
    else:
        figure, panels = _side_by_side()

    names = _("Your tree"), _("ID3's tree")
    for ax, name, tree, picture in zip(panels, names, trees, pictures, strict=False):
        if _is_folded(picture):
            name = _("{name} (too large to draw whole)").format(name=name)
        ax.set_title(_title(name, tree, game.data), loc="center")
        draw(ax, picture, picture.deck.marked)
    if rival is None:
        _draw_choices(panels[1], game, game.gains(), show_gains)
    for ax in panels:
        ax.set_axis_off()
        ax.title.set_linespacing(1.3)
    return figure


def _deck(tree: Tree, mark: Node | None = None) -> Deck:
    """Without the note on opening a fold, whose `tree` would be another tree of the notebook."""
    subject = GrownTree(tree)
    marked = frozenset([] if mark is None else [subject.find(mark)])
    return Deck(subject, subject.root, marked=marked, has_notes=False)


def _is_folded(picture: Picture) -> bool:
    return any(place.card.kind == "fold" for place in picture.layout.places)


def _at_one_scale(decks: list[Deck], room: Room) -> list[Picture]:
    """Each tree fitted into the room, so that the larger one looks larger."""
    pictures = [fit(deck, room) for deck in decks]
    return [replace(picture, scale=min(p.scale for p in pictures)) for picture in pictures]


def _side_by_side() -> tuple[Figure, list[Axes]]:
    height = _TITLE + _PANEL
    figure = fixed_figure(2 * _HALF / 72, height / 72)
    return figure, [figure.add_axes((left, 0, 0.49, _PANEL / height)) for left in (0.005, 0.505)]


def _stacked(pictures: list[Picture]) -> tuple[Figure, list[Axes]]:
    """A panel as high as each picture. Under a single picture, one for the choices."""
    upper, lower, *_unused = [*(picture.height + 2 * MARGIN for picture in pictures), _PANEL]
    height = upper + lower + 2 * _TITLE
    figure = fixed_figure(2 * _HALF / 72, height / 72)
    return figure, [
        figure.add_axes((0.255, bottom / height, 0.49, size / height))
        for bottom, size in ((lower + _TITLE, upper), (0, lower))
    ]


def _title(name: str, tree: Tree, data: Dataset) -> str:
    right = int((first_best(tree.answer(data.values())) == data.y).sum())
    message = _("{name}: {leaves}, depth {depth}\n{right:,} of {rows:,} rows right")
    size = leaves_text(tree.n_leaves)
    return message.format(name=name, leaves=size, depth=tree.depth, right=right, rows=len(data.y))


def _draw_choices(ax: Axes, game: Game, gains: dict[int, float], show_gains: bool) -> None:
    """A strip for each column: its branches side by side, coloured by class."""
    colours = class_colours(game.data.target.values)
    shown = sorted(sorted(gains, key=lambda position: -round(gains[position], 9))[:_MOST_STRIPS])
    for line, position in enumerate(shown):
        name = shorten(column_text(game.data.columns[position].name), 12, 0.65 * _STRIP)
        ax.text(0, line + 0.3, name, va="baseline")
        if show_gains:
            gain = _("gain {gain:.3f}").format(gain=rounded(gains[position]))
            ax.text(1, line + 0.3, gain, ha="right", va="baseline")
        _draw_strip(ax, game.stump(position), line, colours)
    ax.set(xlim=(-0.02, 1.02), ylim=(max(len(shown), 4) + 0.45, 0))
    title = _("Which column should the marked node ask about?")
    if len(shown) < len(gains):
        title += "\n" + _("The best {shown} of {count}").format(shown=len(shown), count=len(gains))
    ax.set_title(title, loc="center")
    if len(colours) <= _MOST_NAMED:
        keys = [Patch(color=colour) for colour in colours.values()]
        names = [shorten(str(label), 12, _STRIP / len(colours) - 25) for label in colours]
        spacing = {"handlelength": 1, "handletextpad": 0.4, "columnspacing": 1, "borderpad": 0}
        ax.legend(keys, names, loc="lower center", ncols=len(keys), **spacing)


def _draw_strip(ax: Axes, stump: Tree, line: int, colours: dict[Any, str]) -> None:
    branches = [child for child in stump.root.children if not child.is_empty]
    gap = min(_GAP, 0.3 / len(branches))
    per_row = (1 - gap * (len(branches) - 1)) / stump.root.rows
    top, bottom = line + 0.38, line + 0.66
    blocks, paint, x = [], [], 0.0
    for branch in branches:
        width = branch.rows * per_row
        label = shorten(with_signs(str(branch.branch)), 12, (width + gap) * _STRIP)
        ax.text(x + width / 2, bottom + 0.03, label, ha="center", va="top")
        for name, count in branch.counts.items():
            if count:
                end = x + count * per_row
                blocks.append([(x, top), (end, top), (end, bottom), (x, bottom)])
                paint.append(colours[name])
                x = end
        x += gap
    ax.add_collection(PolyCollection(blocks, facecolors=paint, linewidths=0))
