"""Pictures of what ID3 does with missing values."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle, Wedge

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.learners.id3 import id3
from dtlib.learners.measures import information_gain
from dtlib.plots.lettering import shorten
from dtlib.plots.style import ACCENT, GREY, INK, PALE, WIDE, axes_or_new, class_colours, styled
from dtlib.rounding import rounded
from dtlib.tables.encoding import table_with_target
from dtlib.tables.frames import TableLike, find_column
from dtlib.tree.node import Node
from dtlib.tree.wording import weight_text

_MOST_ROWS, _MOST_MISSING, _MOST_BRANCHES = 40, 4, 4
_MOST_BARS = 12
_WIDE = 4  # dots to a line in a branch; the unit of length is the room for one dot
_PITCH = _WIDE + 1.2  # from one branch to the next
_TOP = 2.4  # the height of the rows that lack a value; the branches hang from 0


@styled
def plot_fractional_rows(
    table: TableLike, column: Any, target: Any = None, ax: Axes | None = None
) -> Axes:
    """The rows of a small table in a column's branches, with those that lack a value in pieces."""
    frame, target = table_with_target(table, target)
    column = find_column(frame.columns, column)
    frame = frame[[column, target]]
    stump = id3(frame, max_depth=1)
    branches = [child for child in stump.root.children if not child.is_empty]
    missing = frame[column].isna().to_numpy()
    _check_drawable(len(frame), int(missing.sum()), len(branches))

    *_root, arrived = stump.arrays.descend(stump.read(frame)[1])
    paint = frame[target].astype(object).map(class_colours(stump.classes))
    whole = [
        np.sort(arrived.rows[(arrived.nodes == b.index) & ~missing[arrived.rows]]) for b in branches
    ]
    depth = 1.4 + -(-max(map(len, whole)) // _WIDE)
    width = _PITCH * len(branches)
    ax = axes_or_new(ax, (0.5 * width, 0.5 * (depth + _TOP + 3.6)))

    _draw_dots(ax, paint[missing], width / 2, _TOP)
    ax.text(width / 2, _TOP + 0.6, _("{column} is missing").format(column=column), ha="center")
    for number, (branch, rows) in enumerate(zip(branches, whole, strict=True)):
        middle = _PITCH * (number + 0.5)
        _draw_branch(ax, branch, middle, depth)
        _draw_arrow(ax, width / 2, middle, f"{len(rows)}/{(~missing).sum()}")
        _draw_dots(ax, paint[missing], middle, -0.65, branch.rows / len(frame))
        _draw_dots(ax, paint.iloc[rows], middle, -1.75)
    ax.set(xlim=(0, width), ylim=(-depth - 1.5, _TOP + 1.3), aspect="equal")
    ax.set_title(_("A row without a value goes down every branch, in pieces"))
    ax.set_axis_off()
    return ax


def _check_drawable(rows: int, missing: int, branches: int) -> None:
    if (
        rows > _MOST_ROWS
        or not 1 <= missing <= _MOST_MISSING
        or not 2 <= branches <= _MOST_BRANCHES
    ):
        message = _(
            "This picture needs up to {rows} rows of two or more classes, and a column with "
            "2 to {branches} branches and 1 to {missing} empty cells."
        )
        limits = {"rows": _MOST_ROWS, "branches": _MOST_BRANCHES, "missing": _MOST_MISSING}
        raise TableError(message.format(**limits))


def _draw_dots(ax: Axes, paint: pd.Series, middle: float, top: float, weight: float = 1) -> None:
    """Rows as numbered discs, in centred lines. A disc is filled as far as the row's weight."""
    for place, (name, colour) in enumerate(paint.items()):
        line, step = divmod(place, _WIDE)
        in_line = min(_WIDE, len(paint) - line * _WIDE)
        centre = (middle + step - (in_line - 1) / 2, top - line)
        ax.add_patch(Circle(centre, 0.44, facecolor="white", edgecolor=colour, linewidth=1.5))
        ax.add_patch(Wedge(centre, 0.44, 90 - 360 * weight, 90, facecolor=colour))
        ax.add_patch(Circle(centre, 0.27, facecolor="white"))
        ax.text(*centre, str(name)[-3:], ha="center", va="center_baseline")


def _draw_branch(ax: Axes, branch: Node, middle: float, depth: float) -> None:
    corner = (middle - _WIDE / 2 - 0.2, -depth)
    ax.add_patch(Rectangle(corner, _WIDE + 0.4, depth, facecolor="none", edgecolor=PALE, lw=1.5))
    text = f"{shorten(str(branch.branch), 12, 190)}\n{branch.rows_text}"
    ax.text(middle, -depth - 0.2, text, ha="center", va="top", linespacing=1.4)


def _draw_arrow(ax: Axes, start: float, end: float, share: str) -> None:
    arrow = {"arrowstyle": "-|>", "color": GREY, "linewidth": 1.5}
    ax.annotate("", (end, 0), (start, _TOP - 0.55), arrowprops=arrow)
    box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
    ax.text(0.4 * start + 0.6 * end, 0.75, share, ha="center", va="center", bbox=box, size=14)


@styled
def plot_discounted_gains(table: TableLike, target: Any = None, ax: Axes | None = None) -> Axes:
    """Each column's gain on its known rows, and what is left of it after the discount.

    Of more than 12 columns, it shows the 12 with the most missing cells.
    """
    frame, target = table_with_target(table, target)
    known = frame.drop(columns=target).notna().sum().sort_values(kind="stable")[:_MOST_BARS]
    gains = pd.Series([information_gain(frame, name, target) for name in known.index], dtype=float)
    order = gains.round(9).sort_values(ascending=False, kind="stable").index
    known, gains = known.iloc[order], gains[order]
    before = gains.to_numpy() * len(frame) / np.maximum(known.to_numpy(), 1)

    ax = axes_or_new(ax, (7.8, min(WIDE[1], 1.9 + 0.42 * len(known))))
    lines = np.arange(len(known))
    bars = ax.barh(lines, before, color=PALE, label=_("Gain on the known rows"))
    ax.barh(lines, gains, color=ACCENT, label=_("Discounted gain"))
    sums = [
        f"{weight_text(count)}/{len(frame)} × {rounded(whole):.3f} = {rounded(gain):.3f}"
        for count, whole, gain in zip(known, before, gains, strict=True)
    ]
    ax.bar_label(bars, sums, padding=5, color=INK)
    ax.set_yticks(lines, [shorten(str(name), 12, 170) for name in known.index])
    ax.set(xlim=(0, 1.7 * before.max(initial=0.01)), xlabel=_("Gain (bits)"))
    ax.invert_yaxis()
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
    ax.set_title(_("A column earns gain only for the rows where it is known"), pad=32)
    return ax
