"""Pictures of information gain: as an area, as a gap under the entropy curve, and ranked."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from dtlib.errors import TableError
from dtlib.language import _
from dtlib.learners.measures import entropy, information_gain
from dtlib.plots.branches import (
    Counts,
    branch_counts,
    branch_name,
    class_counts,
    clipped,
    labelled_rows,
)
from dtlib.plots.entropy import plot_entropy_curve
from dtlib.plots.style import ACCENT, GREY, INK, PALE, TALL, axes_or_new, styled
from dtlib.rounding import rounded
from dtlib.tables.frames import TableLike

_MOST_BARS = 12
_NARROWEST_NAMED = 0.09  # of the width of the blocks together
_LEVELLED_AT = 1.1  # the left edge of the second picture; each is 1 wide


@styled
def plot_gain_area(
    table: TableLike,
    column: Any,
    target: Any = None,
    *,
    categorical: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """A block for each branch, and beside them the same area levelled out, under the gain.

    The gain is a strip of its own, so it hides no block, not even one that is taller than the
    entropy before. Rows without a value stay blank, so the strip's area is always the gain.
    """
    frame, target = labelled_rows(table, target, categorical)
    gain = information_gain(frame, column, target, categorical=categorical)
    branches, known = _known_branches(branch_counts(frame, column, target, categorical), column)
    sizes = np.array([sum(counts.values()) for counts in branches.values()])
    shares, bits = sizes / len(frame), [entropy(counts) for counts in branches.values()]
    left, before = np.cumsum(shares) - shares, entropy(known)

    ax = axes_or_new(ax, (10, 4.4))
    if len(branches) <= 30:
        ax.bar(left, bits, shares, align="edge", color=PALE, edgecolor=GREY)
    else:
        ax.stairs(bits, [*left, shares.sum()], fill=True, color=PALE)
    _draw_levelled(ax, before, gain, shares.sum())

    named, answers = np.flatnonzero(shares >= _NARROWEST_NAMED), list(branches)
    ticks, names = (left + shares / 2)[named], []
    gaps = np.diff(ticks, prepend=-0.25, append=1.25)  # a name may reach halfway to the next
    for at, tick, room in zip(named, ticks, np.minimum(gaps[:-1], gaps[1:]), strict=True):
        names.append(f"{branch_name(answers[at], int(room * 44))}\n{sizes[at]}/{len(frame)}")
        ax.text(tick, 0.03 * max(1, before), f"{rounded(bits[at]):.3f}", ha="center")
    ax.set_xticks([*ticks, _LEVELLED_AT + shares.sum() / 2], [*names, _("Levelled out")])
    ax.set(xlim=(0, _LEVELLED_AT + 1), ylim=(0, 1.12 * max(1, before, *bits)))
    ax.set_ylabel(_("Entropy (bits)"))
    ax.set_xlabel(_("Branches, each as wide as its share of the rows"), loc="left")
    title = _("The gain of {column} is the purple area")
    ax.set_title(title.format(column=clipped(column, 24)))
    return ax


def _draw_levelled(ax: Axes, before: float, gain: float, width: float) -> None:
    """The blocks' average height, and the strip from there up to the entropy before.

    Each label is an area.
    """
    after, unit = max(0.0, before - gain / width), max(1, before)
    ax.bar(_LEVELLED_AT, after, width, align="edge", color=PALE, edgecolor=GREY)
    ax.bar(_LEVELLED_AT, before - after, width, bottom=after, align="edge", color=ACCENT)
    ax.plot([0, _LEVELLED_AT + width], [before] * 2, "--", color=INK, linewidth=1.5)

    middle, above = _LEVELLED_AT + width / 2, before + 0.025 * unit
    ax.text(_LEVELLED_AT, above, _("Before: {bits:.3f}").format(bits=rounded(before * width)))
    label = _("Gain: {bits:.3f}").format(bits=rounded(gain))
    if before - after > 0.15 * unit and width > 0.5:
        ax.text(middle, (before + after) / 2, label, color="white", ha="center", va="center")
    else:
        ax.text(_LEVELLED_AT + 1, above, label, color=ACCENT, ha="right")
    label = _("After, weighted: {bits:.3f}").format(bits=rounded(after * width))
    backing = {"color": PALE, "pad": 1}  # a low block leaves this label on the strip
    ax.text(middle, 0.03 * unit, label, ha="center", bbox=backing)


def _known_branches(branches: dict[Any, Counts], column: Any) -> tuple[dict[Any, Counts], Counts]:
    """The branches of the rows that have a value, and the class counts of all those rows."""
    branches = {answer: counts for answer, counts in branches.items() if answer is not None}
    if not branches:
        raise TableError(_("{name!r} is empty in every row. Choose another.").format(name=column))
    known = Counter[Any]()
    for counts in branches.values():
        known.update(counts)
    return branches, dict(known.most_common())


@styled
def plot_chord(
    table: TableLike,
    column: Any,
    target: Any = None,
    *,
    categorical: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Two branches on the two-class curve. The gain is the drop from the curve to their chord."""
    frame, target = labelled_rows(table, target, categorical)
    branches = branch_counts(frame, column, target, categorical)
    everything = class_counts(frame[target])
    if len(branches) != 2 or None in branches or len(everything) != 2:
        raise TableError(
            _("A chord needs two classes, and a column with two values and no empty cells.")
        )
    first = next(iter(everything))

    def on_curve(counts: Counts) -> tuple[float, float]:
        return counts.get(first, 0) / sum(counts.values()), entropy(counts)

    ax = plot_entropy_curve(ax=axes_or_new(ax, (7.8, 4.6)))
    ends = sorted((on_curve(counts), branch_name(name, 16)) for name, counts in branches.items())
    ax.plot(*np.transpose([spot for spot, _name in ends]), "o-", color=GREY, clip_on=False)
    for (spot, name), side in zip(ends, (-1, 1), strict=True):
        _label(ax, f"{clipped(column, 16)} = {name}", spot, (10 * side, 6))

    share, before = on_curve(everything)
    gain = information_gain(frame, column, target, categorical=categorical)
    ax.plot([share, share], [before, before - gain], "o-", color=INK, linewidth=3)
    _label(ax, _("Before: {bits:.3f}").format(bits=rounded(before)), (share, before), (8, 10))
    after = _("After, weighted: {bits:.3f}").format(bits=rounded(max(0.0, before - gain)))
    _label(ax, after, (share, before - gain), (-8, -22))
    title = _("The gain, {bits:.3f} bits, is the drop from the curve to the chord")
    ax.set_title(title.format(bits=rounded(gain)))
    ax.set_xlabel(_("Share of {label}").format(label=clipped(first, 24)))
    return ax


def _label(ax: Axes, text: str, spot: tuple[float, float], offset: tuple[int, int]) -> None:
    side = "left" if offset[0] > 0 else "right"
    ax.annotate(text, spot, xytext=offset, textcoords="offset points", ha=side)


@styled
def plot_gains(
    table: TableLike, target: Any = None, *, categorical: Any = None, ax: Axes | None = None
) -> Axes:
    """The columns ranked by gain, beside the entropy, which no gain can pass."""
    frame, target = labelled_rows(table, target, categorical)
    gains = {
        column: information_gain(frame, column, target, categorical=categorical)
        for column in frame.columns.drop(target).tolist()
    }
    if not gains:
        raise TableError(_("The table has only its target. Add a column to ask about."))
    ranked = sorted(gains, key=lambda column: -round(gains[column], 9))[:_MOST_BARS]
    bits = entropy(class_counts(frame[target]))

    ax = axes_or_new(ax, (7.5, min(TALL[1], 1.8 + 0.38 * len(ranked))))
    colours = [ACCENT] + [PALE] * (len(ranked) - 1)
    bars = ax.barh(range(len(ranked)), [gains[column] for column in ranked], color=colours)
    labels = [f"{rounded(gains[column]):.3f}" for column in ranked]
    ax.bar_label(bars, labels, padding=4, bbox={"color": "white", "pad": 0.5})
    ax.set_yticks(range(len(ranked)), [clipped(column, 26) for column in ranked])
    ax.axvline(bits, color=INK, linestyle="--", linewidth=1.5)
    _label(ax, _("Entropy: {bits:.3f} bits").format(bits=rounded(bits)), (bits, -0.6), (-6, 0))
    ax.set(xlim=(0, 1.14 * bits or 1), ylim=(len(ranked) - 0.4, -1.2))
    ax.set_xlabel(_("Information gain (bits)"))
    ax.set_title(_ranking_title(ranked, gains))
    if len(gains) > len(ranked):
        message = _("Best {kept} of {count:,}")
        ax.set_ylabel(message.format(kept=len(ranked), count=len(gains)))
    return ax


def _ranking_title(ranked: list[Any], gains: dict[Any, float]) -> str:
    scores = [round(gains[column], 9) for column in ranked]
    if scores[0] == 0:
        return _("No feature gains anything by itself")
    tied = scores.count(scores[0]) > 1
    title = _("{column} ties for the highest gain") if tied else _("{column} has the highest gain")
    return title.format(column=clipped(ranked[0], 26))
