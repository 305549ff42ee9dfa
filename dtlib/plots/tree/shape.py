"""The bare shape of a tree of any size: its branches, and a coloured dot for each leaf."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from dtlib.language import _
from dtlib.plots.lettering import shorten
from dtlib.plots.style import ACCENT, GREY
from dtlib.plots.tree.cards import Deck
from dtlib.plots.tree.parts import Part
from dtlib.tree.wording import leaves_text

_MOST_NAMED = 8  # classes in the legend


def draw_shape(ax: Axes, deck: Deck) -> None:
    """Leaves evenly spaced from left to right, each at its depth."""
    spots = _spots(deck)
    leaves = [part for part in spots if part.is_leaf]
    thickness = float(np.clip(10 / np.sqrt(len(leaves)), 0.35, 1.5))
    _branches(ax, spots, list(spots), GREY, thickness)
    _branches(ax, spots, [part for part in deck.route.shares if part in spots], ACCENT, 2.5)

    answers = [leaf.prediction for leaf in leaves]
    distinct = {answer: code for code, answer in enumerate(dict.fromkeys(answers))}
    colours = to_rgba_array([deck.colour_of(answer) for answer in distinct])
    size = float(np.clip(4000 / len(leaves), 5, 110))
    x, y = np.array([spots[leaf] for leaf in leaves]).T
    ax.scatter(x, y, size, colours[[distinct[a] for a in answers]], lw=0, zorder=3, clip_on=False)
    if marked := [spot for part, spot in spots.items() if part in deck.marked]:
        across, down = np.array(marked).T
        ax.scatter(across, down, 220, "none", edgecolors=ACCENT, lw=2, zorder=4, clip_on=False)
    _frame(ax, len(leaves), int(y.max()))
    if 0 < len(deck.colours) <= _MOST_NAMED:
        dots = [Line2D([], [], marker="o", ls="", color=c) for c in deck.colours.values()]
        names = [shorten(str(label), 12, 130) for label in deck.colours]
        ax.legend(
            dots,
            names,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            handletextpad=0,
            borderaxespad=0,
        )


def _spots(deck: Deck) -> dict[Part, tuple[float, int]]:
    """Each part's position and depth. A parent is midway between its first and last child."""
    depths: dict[Part, int] = {}
    across: dict[Part, float] = {}
    pending = [(deck.top, len(list(deck.top.lineage())) - 1)]
    while pending:
        part, depth = pending.pop()
        depths[part] = depth
        if part.is_leaf:
            across[part] = float(len(across))
        else:
            pending += [(child, depth + 1) for child in reversed(deck.children(part))]
    for part in reversed(depths):
        if not part.is_leaf:
            children = deck.children(part)
            across[part] = (across[children[0]] + across[children[-1]]) / 2
    return {part: (across[part], depth) for part, depth in depths.items()}


def _branches(
    ax: Axes, spots: dict[Part, tuple[float, int]], parts: list[Part], colour: str, width: float
) -> None:
    lines = [(spots[part.parent], spots[part]) for part in parts if part.parent in spots]
    if lines:
        ax.add_collection(LineCollection(lines, colors=colour, linewidths=width))


def _frame(ax: Axes, n_leaves: int, depth: int) -> None:
    count = leaves_text(n_leaves)
    side, top = max(0.5, n_leaves / 60), max(0.2, depth / 30)
    ax.set(xlim=(-side, n_leaves - 1 + side), ylim=(depth + top, -top), xticks=[])
    ax.set(
        xlabel=_("{leaves}, depth {depth:,}").format(leaves=count, depth=depth), ylabel=_("Depth")
    )
    ax.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.spines[["top", "right", "bottom"]].set_visible(False)
