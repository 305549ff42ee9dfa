"""A split as a picture: rows, as coloured dots, fall into branches."""

from collections import Counter
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.learners.measures import entropy
from dtlib.plots.branches import (
    Counts,
    branch_counts,
    branch_label,
    class_counts,
    clipped,
    labelled_rows,
)
from dtlib.plots.lettering import shorten, width_of
from dtlib.plots.style import ACCENT, GREY, INK, PALE, class_colours, styled
from dtlib.rounding import rounded
from dtlib.tables.frames import TableLike, find_column, find_columns
from dtlib.tree.wording import count_text, rows_text

_MOST_DOTS = 40  # past this, a dot stands for several rows
_MOST_BRANCHES = 5
_MOST_CLASSES = 7  # with a colour of their own
_MOST_COLUMNS = 6
_WIDTH, _NARROW, _HEIGHT = 28, 20, 10.7  # of a panel, in dots
_INCHES = 0.175  # from one dot to the next


class _Dots:
    """Turns class counts into the colours of their dots."""

    def __init__(self, counts: Counts) -> None:
        self.colours = class_colours(list(counts)[:_MOST_CLASSES])
        self.rows_each = ceil(sum(counts.values()) / _MOST_DOTS)

    def of(self, counts: Counts) -> list[str]:
        """A class that occurs gets at least one dot, so a mixed branch never looks pure."""
        rows = {colour: counts.get(label, 0) for label, colour in self.colours.items()}
        rows[PALE] = sum(counts.values()) - sum(rows.values())
        dots = {colour: max(1, round(n / self.rows_each)) for colour, n in rows.items() if n}
        return list(Counter(dots).elements())


@styled
def plot_splits(
    table: TableLike,
    target: Any = None,
    columns: Any = None,
    *,
    show_entropy: bool = True,
    categorical: Any = None,
) -> Figure:
    """A panel for each column, by default the first six, with the rows falling into branches."""
    frame, target = labelled_rows(table, target, categorical)
    names = find_columns(frame, columns) or frame.columns.drop(target).tolist()[:_MOST_COLUMNS]
    if not names:
        raise TableError(_("The table has only its target. Add a column to ask about."))
    everything = class_counts(frame[target])
    dots = _Dots(everything)
    splits = [
        _named(branch_counts(frame, find_column(frame.columns, name), target, categorical))
        for name in names
    ]

    is_narrow = len(names) > 4 and max(map(len, splits)) <= 3
    across, width = (3, _NARROW) if is_narrow else (min(2, len(names)), _WIDTH)
    down = ceil(len(names) / across)
    size = (max(6.5, across * (width * _INCHES + 0.1)), down * _HEIGHT * _INCHES + 0.95)
    figure = plt.figure(figsize=size, layout="constrained")
    for number, (name, piles) in enumerate(zip(names, splits, strict=True), start=1):
        ax = figure.add_subplot(down, across, number)
        ax.set(xlim=(-width / 2, width / 2), ylim=(0, _HEIGHT), aspect="equal")
        ax.set_axis_off()
        _draw_question(ax, name, dots.of(everything), width)
        _draw_branches(ax, piles, dots, width, show_entropy)
    title = _("Each row falls into one branch")
    figure.suptitle(_("Each feature sorts the same rows differently") if names[1:] else title)
    _add_key(figure, everything, dots, target)
    return figure


def _named(branches: dict[Any, Counts]) -> list[tuple[str, Counts, bool]]:
    """Each pile's label, counts and whether it is one branch. Small ones may share the last."""
    kept = set(branches)
    if len(branches) > _MOST_BRANCHES:
        by_size = sorted(branches, key=lambda answer: -sum(branches[answer].values()))
        kept = set(by_size[: _MOST_BRANCHES - 1])
    piles, rest = [], Counter[Any]()
    for answer, counts in branches.items():
        if answer in kept:
            piles.append((branch_label(answer), counts, True))
        else:
            rest.update(counts)
    if rest:
        piles.append((_("{count:,} more").format(count=len(branches) - len(kept)), rest, False))
    return piles


def _draw_question(ax: Axes, column: Any, colours: list[str], width: float) -> None:
    _pile(ax, colours, (0, 9.2), width - 2, _pitch(len(colours), width - 2, 1))
    box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": INK}
    question = _("{column}?").format(column=clipped(column, 30))
    ax.text(0, 8.1, question, ha="center", va="center", fontsize=13, bbox=box)


def _draw_branches(
    ax: Axes, piles: list[tuple[str, Counts, bool]], dots: _Dots, width: float, show_entropy: bool
) -> None:
    slot = min(11, width / len(piles))
    half, room = min(7, int(slot - 1.2)) / 2, slot * _INCHES * 72 - 2
    pitch = _pitch(max(len(dots.of(counts)) for _name, counts, _one in piles), 2 * half, 2.1)
    for number, (name, counts, is_one_branch) in enumerate(piles):
        x = (number - (len(piles) - 1) / 2) * slot
        arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0}
        ax.annotate("", (x, 6.1), (0, 7.3), arrowprops=arrow)
        ax.text(x, 5.5, shorten(name, 12, room), ha="center", va="center")
        walls = [x - half - 0.15] * 2 + [x + half + 0.15] * 2
        ax.plot(walls, [4.75, 2.55, 2.55, 4.75], color=GREY, linewidth=1)
        _pile(ax, dots.of(counts), (x, 2.65), 2 * half, pitch)
        caption = _caption(counts, list(dots.colours), room)
        ax.text(x, 1.75, caption, ha="center", va="center")
        if show_entropy and is_one_branch:
            bits = _("{bits:.3f} bits").format(bits=rounded(entropy(counts)))
            ax.text(x, 0.55, bits, ha="center", va="center", color=ACCENT)


def _caption(counts: Counts, order: list[Any], room: float) -> str:
    """The counts by class if they fit under a branch, else its number of rows."""
    text = _(", ").join(count_text(label, counts[label]) for label in order if label in counts)
    fits = counts.keys() <= set(order) and width_of(text, 12) <= room
    return text if fits else rows_text(sum(counts.values()))


def _pitch(count: int, width: float, height: float) -> float:
    """The distance between dots at which this many fit in a box."""
    pitch = 1.0
    while int(width / pitch) * int(height / pitch) < count:
        pitch *= 0.95
    return pitch


def _pile(
    ax: Axes, colours: list[str], foot: tuple[float, float], width: float, pitch: float
) -> None:
    """Stack dots upwards, centred on the foot."""
    centre, floor = foot
    across = min(int(width / pitch), len(colours))
    for number, colour in enumerate(colours):
        up, along = divmod(number, across)
        spot = (centre + (along - (across - 1) / 2) * pitch, floor + (up + 0.5) * pitch)
        ax.add_artist(Circle(spot, 0.43 * pitch, facecolor=colour, linewidth=0))


def _add_key(figure: Figure, counts: Counts, dots: _Dots, target: Any) -> None:
    key = [(clipped(label, 20), colour) for label, colour in dots.colours.items()]
    if len(counts) > len(key):
        key.append((_("{count:,} more").format(count=len(counts) - len(key)), PALE))
    handles = [plt.Line2D([], [], color=c, marker="o", markersize=11, ls="") for _name, c in key]
    title = (
        _("A dot is one row, coloured by {target}")
        if dots.rows_each == 1
        else _("A dot is about {count:,} rows, coloured by {target}")
    ).format(count=dots.rows_each, target=clipped(target, 24))
    names = [name for name, _colour in key]
    place: Any = {"loc": "outside lower center", "borderpad": 0, "labelspacing": 0.3}
    figure.legend(handles, names, title=title, ncols=min(4, len(key)), **place)
