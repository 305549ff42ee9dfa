"""The regions of the plane in which a model gives each answer, with the rows as dots."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import matplotlib.dates as mdates
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, to_rgba_array
from matplotlib.lines import Line2D

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.plots.lettering import shorten
from dtlib.plots.style import GREY, NUMBERS, axes_or_new, class_colours, size_in_points, styled
from dtlib.tables.columns import Column
from dtlib.tables.encoding import encode_rows, named_rows
from dtlib.tables.excerpts import name_some
from dtlib.tables.frames import TableLike, as_frame, find_column
from dtlib.tree import Tree
from dtlib.tree.arrays import first_best
from dtlib.tree.predictor import Predictor

_GRID = 200  # cells along a numeric axis, where a model has too many thresholds to use them all
_MOST_VALUES = 30  # categories along an axis
_MOST_DOTS = 3_000
_MOST_NAMED = 10  # classes in the legend
_MARKERS = "o^sDvP<X>p"
_DAY = 86_400e6  # in microseconds, in which dates are encoded


@dataclass(frozen=True)
class _Side:
    """One of the two columns, cut into cells in each of which the model's answer is the same."""

    column: Column
    position: int
    edges: np.ndarray

    @property
    def middles(self) -> np.ndarray:
        return (self.edges[:-1] + self.edges[1:]) / 2

    def drawn(self, encoded: np.ndarray) -> np.ndarray:
        """Encoded values as positions on an axis."""
        if self.column.kind == "date":
            return encoded / _DAY + mdates.date2num(np.datetime64(0, "us"))
        return encoded


class _Rows(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    target: np.ndarray  # class codes, or numbers


@styled
def plot_regions(
    tree: Predictor,
    table: TableLike,
    x: Any = None,
    y: Any = None,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    legend: bool = True,
) -> Axes:
    """Colour the plane of two columns by what a tree, or a forest, predicts there.

    The model must ask about no other column. `x` and `y` may be left out if it has only two.
    """
    positions = _two_columns(tree, x, y)
    frame = as_frame(named_rows(table, tree.columns, tree.target))
    values = encode_rows(frame, tree.columns, positions)
    target = tree.target.read(frame[find_column(frame.columns, tree.target.name)])
    across, up = (_side(tree, position, values[position]) for position in positions)
    answers = _answers(tree, across, up)

    wide, high = (len(side.middles) * side.column.is_category / 4 for side in (across, up))
    ax = axes_or_new(ax, (max(7.5, 3 + wide), max(5, 2 + high)))
    usable = np.isfinite(target) if tree.is_regression else target >= 0
    dots = np.stack([_spread(side, values[side.position]) for side in (across, up)])
    complete = np.flatnonzero(usable & np.isfinite(dots).all(axis=0))
    shown = np.sort(np.random.default_rng(0).permutation(complete)[:_MOST_DOTS])
    paint = _paint_numbers if tree.is_regression else _paint_classes
    colours = paint(ax, tree, answers, _Rows(dots[0, shown], dots[1, shown], target[shown]), legend)
    ax.pcolormesh(across.drawn(across.edges), up.drawn(up.edges), colours, zorder=0)
    if isinstance(tree, Tree) or not tree.is_regression:
        _borders(ax, answers, across.drawn(across.edges), up.drawn(up.edges))
    _label(ax, across, up)
    if len(shown) < len(frame):
        note = _("{column} ({shown:,} of {total:,} rows shown)")
        ax.set_xlabel(note.format(column=ax.get_xlabel(), shown=len(shown), total=len(frame)))
    default = _("Predicted {target} in each region").format(target=_name(tree.target.name))
    ax.set_title(default if title is None else title)
    return ax


def _two_columns(model: Predictor, x: Any, y: Any) -> list[int]:
    """The positions of x and y among the model's columns, if they tell the whole story."""
    if not isinstance(model, Predictor):
        raise TableError(_("plot_regions needs a grown model, such as dtlib.cart(table, target)."))
    names = [column.name for column in model.columns]
    if x is None and y is None and len(names) == 2:
        return [0, 1]
    if x is None or y is None or find_column(names, x) == find_column(names, y):
        raise TableError(_("Name two different columns: plot_regions(tree, table, x, y)."))
    positions = [names.index(find_column(names, name)) for name in (x, y)]
    if others := [names[used] for used in model.used_columns if used not in positions]:
        message = _(
            "The model also asks about {others}, so two columns do not settle its answer. "
            "Grow one on these columns alone: table[{columns}]."
        )
        columns = [*(names[position] for position in positions), model.target.name]
        raise TableError(message.format(others=name_some(others), columns=columns))
    return positions


def _side(model: Predictor, position: int, cells: np.ndarray) -> _Side:
    column = model.columns[position]
    known = cells[np.isfinite(cells)]
    if len(known) == 0:
        raise TableError(_("Column {name!r} has no values to draw.").format(name=column.name))
    if column.is_category:
        if len(column.values) > _MOST_VALUES:
            message = _("Column {name!r} has over {most} categories. Choose one with fewer.")
            raise TableError(message.format(name=column.name, most=_MOST_VALUES))
        return _Side(column, position, np.arange(len(column.values) + 1) - 0.5)
    margin = np.ptp(known) / 20 or max(abs(known[0]) / 1000, 0.5)
    low, high = known.min() - margin, known.max() + margin
    if isinstance(model, Tree):  # its own thresholds make the borders exact
        cuts = np.unique(model.arrays.threshold[model.arrays.column == position])
        if len(cuts) <= 3 * _GRID:
            return _Side(column, position, np.r_[low, cuts[(low < cuts) & (cuts < high)], high])
    return _Side(column, position, np.linspace(low, high, _GRID + 1))


def _answers(model: Predictor, across: _Side, up: _Side) -> np.ndarray:
    """The class code or the number that the model predicts in each (row, column) cell."""
    values = np.zeros((len(model.columns), len(across.middles)))
    values[across.position] = across.middles
    lines = max(1, 2_000_000 // (len(across.middles) * (len(model.columns) + len(model.classes))))
    found = []
    for start in range(0, len(up.middles), lines):
        heights = up.middles[start : start + lines]
        grid = np.tile(values, len(heights))
        grid[up.position] = np.repeat(heights, len(across.middles))
        answer = model.answer(grid)
        found.append(answer[:, 0] if model.is_regression else first_best(answer))
    return np.concatenate(found).reshape(len(up.middles), -1)


def _spread(side: _Side, cells: np.ndarray) -> np.ndarray:
    """Where the rows' dots go. Those of one category are spread across its band."""
    if not side.column.is_category:
        return side.drawn(cells)
    jitter = np.random.default_rng(side.position).uniform(-0.3, 0.3, len(cells))
    return np.where(cells >= 0, cells + jitter, np.nan)


def _dot_style(count: int) -> dict[str, Any]:
    size = float(np.clip(900 / np.sqrt(count + 1) - 12, 7, 70))
    return {"s": size, "edgecolors": "white", "linewidths": min(0.7, size / 50)}


def _paint_classes(
    ax: Axes, model: Predictor, answers: np.ndarray, rows: _Rows, legend: bool
) -> np.ndarray:
    """Draw the dots and the legend, and return the cells' colours."""
    colours = list(class_colours(model.classes).values())
    keys, style = [], _dot_style(len(rows.x))
    for code, colour in enumerate(colours):
        marker = _MARKERS[code % len(_MARKERS)]
        if (chosen := rows.target == code).any():
            ax.scatter(rows.x[chosen], rows.y[chosen], c=colour, marker=marker, **style)
        keys.append(Line2D([], [], color=colour, marker=marker, markersize=8, linestyle=""))
    if legend:
        names = [_name(label, 120) for label in model.classes[:_MOST_NAMED]]
        if len(keys) > _MOST_NAMED:
            names[-1] = _("{count:,} others").format(count=len(keys) - _MOST_NAMED + 1)
            keys[_MOST_NAMED - 1 :] = [Line2D([], [], linestyle="")]
        ax.legend(keys, names, loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0)
    return (1 - 0.25 * (1 - to_rgba_array(colours)))[answers]


def _paint_numbers(
    ax: Axes, model: Predictor, answers: np.ndarray, rows: _Rows, legend: bool
) -> np.ndarray:
    """Draw the dots and the colour bar, and return the cells' colours, on the same scale."""
    numbers = np.append(answers, rows.target)
    scale = ScalarMappable(Normalize(numbers.min(), numbers.max()), NUMBERS)
    ax.scatter(rows.x, rows.y, c=scale.to_rgba(rows.target), **_dot_style(len(rows.x)))
    if legend:
        ax.figure.colorbar(scale, ax=ax, label=_name(model.target.name))
    return scale.to_rgba(answers)


def _borders(ax: Axes, answers: np.ndarray, across: np.ndarray, up: np.ndarray) -> None:
    """A line wherever two neighbouring cells have different answers."""
    upright = np.argwhere(answers[:, 1:] != answers[:, :-1])
    level = np.argwhere(answers[1:] != answers[:-1])
    lines = [[(across[c + 1], up[r]), (across[c + 1], up[r + 1])] for r, c in upright]
    lines += [[(across[c], up[r + 1]), (across[c + 1], up[r + 1])] for r, c in level]
    width = 1.2 if len(lines) < 300 else 0.6
    ax.add_collection(LineCollection(lines, colors=GREY, linewidths=width, zorder=0.5))


def _label(ax: Axes, across: _Side, up: _Side) -> None:
    for axis, side, room in zip(
        (ax.xaxis, ax.yaxis), (across, up), size_in_points(ax), strict=True
    ):
        axis.set_label_text(_name(side.column.name))
        if side.column.is_category:
            crowded = len(side.column.values) > 4
            names = [_name(value, 85) for value in side.column.values]
            turn = 90 if crowded and side is across else 0
            size = 12 if 15 * len(names) <= room else 9  # only in a small Axes that was given
            axis.set_ticks(side.middles, names, parse_math=False, rotation=turn, size=size)
        elif side.column.kind == "date":
            axis.set_major_locator(locator := mdates.AutoDateLocator(minticks=3, maxticks=7))
            axis.set_major_formatter(mdates.ConciseDateFormatter(locator))
    ax.set(xlim=across.drawn(across.edges[[0, -1]]), ylim=up.drawn(up.edges[[0, -1]]))


def _name(name: Hashable, width: float = 220) -> str:
    return shorten(str(name), 12, width)
