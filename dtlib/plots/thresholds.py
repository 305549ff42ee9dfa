"""Pictures of cutting a numeric column at a threshold."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.learners.decisions.scan import Scan, scan
from dtlib.plots.lettering import shorten
from dtlib.plots.regions import plot_regions
from dtlib.plots.style import ACCENT, GREY, INK, PALE, TALL, axes_or_new, class_colours, styled
from dtlib.rounding import rounded
from dtlib.tables.frames import TableLike
from dtlib.tree import Tree
from dtlib.tree.wording import weight_text

SIZE = TALL  # inches, of the rows and the gains together

_MOST_LINES = 6  # of dots: one for each class, and the rarest classes share the last
_MOST_DOTS = 1_000
_MOST_MARKED = 40  # candidate thresholds that are drawn one by one
_MOST_WRITTEN = 6  # and that have their values written


@styled
def plot_number_line(
    table: TableLike, column: Any, target: Any = None, ax: Axes | None = None
) -> Axes:
    """The rows along the column, a line for each class, with the candidate thresholds between."""
    cuts = scan(table, column, target)
    ax = axes_or_new(ax, (7.8, 2.8))
    _draw_rows(ax, cuts)
    if len(cuts.thresholds) <= _MOST_MARKED:
        places = _places(cuts, cuts.thresholds)
        ax.vlines(places, *ax.get_ylim(), color=GREY, linewidth=0.8, linestyle=":", zorder=0)
        for cut, place in enumerate(places if len(places) <= _MOST_WRITTEN else ()):
            ax.text(place, -0.45, cuts.text(cut), color=ACCENT, ha="center", backgroundcolor="w")
    ax.set_xlabel(shorten(str(cuts.column.name), 12, 350))
    message = _("{values:,} different values leave {gaps:,} places to cut")
    ax.set_title(message.format(values=len(cuts.thresholds) + 1, gaps=len(cuts.thresholds)))
    return ax


@styled
def plot_gain_by_threshold(table: TableLike, column: Any, target: Any = None) -> Axes:
    """The rows along the column and, under them, each threshold's gain. Returns the lower Axes."""
    cuts = scan(table, column, target)
    figure = plt.figure(figsize=SIZE, layout="constrained")
    rows, gains = draw_scan(figure, cuts)
    mark_cut(rows, gains, cuts, cuts.best)
    message = _("The best threshold is {threshold}, with a gain of {gain:.3f} bits")
    gain = rounded(cuts.gains[cuts.best])
    rows.set_title(message.format(threshold=cuts.text(cuts.best), gain=gain))
    return gains


@styled
def plot_cuts(tree: Tree, table: TableLike, ax: Axes | None = None, legend: bool = True) -> Axes:
    """The regions of a tree on two columns of numbers, with every question as a line.

    The deepest questions stand out.
    """
    if [column.kind for column in tree.columns] != ["number", "number"]:
        raise TableError(_("This picture needs a tree grown on two columns of numbers."))
    ax = plot_regions(tree, table, ax=ax, legend=legend)
    pending = [(tree.root, np.array([ax.get_xlim(), ax.get_ylim()]))]
    while pending:
        node, box = pending.pop()
        if node.column is None:
            continue
        axis = tree.columns.index(node.column)
        line, below, above = box.copy(), box.copy(), box.copy()
        line[axis] = below[axis, 1] = above[axis, 0] = node.threshold
        colour, width = (ACCENT, 3) if node.depth == tree.depth - 1 else (INK, 1.3)
        ax.plot(*line, color=colour, linewidth=width, solid_capstyle="butt", zorder=0.7)
        pending += zip(node.children, (below, above), strict=True)
    ax.set_title(_("Depth {depth}").format(depth=tree.depth))
    return ax


def draw_scan(figure: Figure, cuts: Scan) -> tuple[Axes, Axes]:
    """What does not depend on the threshold: the rows above, and the curve of gains below."""
    rows, gains = figure.subplots(2, 1, sharex=True, height_ratios=[1, 1.15])
    _draw_rows(rows, cuts)
    marker = "o" if len(cuts.gains) <= _MOST_MARKED else ""
    gains.plot(_places(cuts, cuts.thresholds), cuts.gains, color=ACCENT, marker=marker, ms=5)
    gains.set_ylim(0, max(1.15 * cuts.gains.max(), 0.01))
    gains.set_xlabel(
        _("Threshold for {column}").format(column=shorten(str(cuts.column.name), 12, 350))
    )
    gains.set_ylabel(_("Gain (bits)"))
    return rows, gains


def mark_cut(rows: Axes, gains: Axes, cuts: Scan, cut: int) -> list[Any]:
    """Draw one cut through both pictures, with each line's rows on its two sides.

    Returns what it drew.
    """
    place = float(_places(cuts, cuts.thresholds[cut : cut + 1])[0])
    marks: list[Any] = [ax.axvline(place, color=INK, linewidth=1.5) for ax in (rows, gains)]
    marks += gains.plot(place, cuts.gains[cut], "o", color=INK, markersize=10, clip_on=False)
    line = _lines(cuts)[0]
    left = np.bincount(line, cuts.left[cut])
    for counts, shift, align in (
        (left, -7, "right"),
        (np.bincount(line, cuts.known) - left, 7, "left"),
    ):
        for number, count in enumerate(counts):
            at: Any = {
                "xytext": (shift, 0),
                "textcoords": "offset points",
                "ha": align,
                "va": "center",
            }
            marks.append(rows.annotate(weight_text(count), (place, number - 0.4), **at))
    return marks


def _draw_rows(ax: Axes, cuts: Scan) -> None:
    line, names, colours = _lines(cuts)
    values = cuts.data.values()[0]
    shown = np.argsort(values, kind="stable")[: int(cuts.known.sum())]  # missing values sort last
    shown = shown[np.random.default_rng(0).permutation(len(shown)) < _MOST_DOTS]
    lines = line[cuts.data.y[shown]]
    few = len(shown) <= 60
    places = _places(cuts, values[shown])
    crowded = np.diff(places).min() <= np.ptp(places) / 40
    heights = lines + crowded * (0.35 * (np.arange(len(shown)) * 0.618 % 1) - 0.15)
    ax.scatter(
        places,
        heights,
        s=110 if few else 22,
        c=np.array(colours)[lines],
        edgecolors="white",
        linewidths=0.8 if few else 0.3,
        zorder=2,
    )
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.5, -0.75)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="y", color=PALE)
    ax.set_axisbelow(True)
    if cuts.column.kind == "date":
        locator = AutoDateLocator(minticks=3, maxticks=7)
        ax.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
    ax.set_xlim(ax.get_xlim())


def _lines(cuts: Scan) -> tuple[np.ndarray, list[str], list[str]]:
    """The line of dots that each class is on, and each line's name and colour."""
    classes = cuts.data.target.values
    labels = [shorten(str(label), 12, 150) for label in classes]
    colours = list(class_colours(classes).values())
    if len(classes) <= _MOST_LINES:
        return np.arange(len(classes)), labels, colours
    named = np.sort(np.argsort(-cuts.known, kind="stable")[: _MOST_LINES - 1])
    line = np.full(len(classes), len(named))
    line[named] = np.arange(len(named))
    names = [*(labels[code] for code in named), _("other")]
    return line, names, [*(colours[code] for code in named), GREY]


def _places(cuts: Scan, numbers: np.ndarray) -> np.ndarray:
    """Where numbers go on the axis. An infinite one goes to the nearer end."""
    finite = cuts.data.numbers[np.isfinite(cuts.data.numbers)]
    numbers = np.clip(numbers, *((finite[0], finite[-1]) if len(finite) else (0, 0)))
    return date2num(numbers.astype("datetime64[us]")) if cuts.column.kind == "date" else numbers
