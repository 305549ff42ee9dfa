"""Pictures of bootstrap samples, the vote, out-of-bag error and importance."""

from collections.abc import Collection, Hashable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dtlib.language import _
from dtlib.learners.forest import Forest
from dtlib.plots.fonts import legible
from dtlib.plots.lettering import shorten
from dtlib.plots.line_ends import name_lines
from dtlib.plots.style import ACCENT, GREY, INK, PALE, WIDE, axes_or_new, styled, tint
from dtlib.rounding import rounded, significant

_MOST_COLUMNS = 12  # in a chart of importance


@styled
def plot_samples(
    samples: Sequence[pd.DataFrame], table: pd.DataFrame, ax: Axes | None = None
) -> Axes:
    """How often each row of a small table occurs in each of its bootstrap samples."""
    ax = axes_or_new(ax, (7.8, 1.5 + 0.45 * len(samples)))
    for y, sample in enumerate(samples):
        counts = sample.index.value_counts().reindex(table.index, fill_value=0)
        for x, count in enumerate(counts):
            colour = tint(ACCENT, min(0.3 * count - 0.1, 1)) if count else "white"
            ax.add_patch(Rectangle((x - 0.45, y - 0.42), 0.9, 0.84, fc=colour, ec=PALE))
            ink = "white" if count > 2 else INK
            ax.text(x, y, str(count or ""), ha="center", va="center", color=ink)
    ax.set_xticks(range(len(table)), [legible(str(label)) for label in table.index])
    names = [_("Sample {number}").format(number=n + 1) for n in range(len(samples))]
    ax.set_yticks(range(len(samples)), names)
    ax.set(xlim=(-0.6, len(table) - 0.4), ylim=(len(samples) - 0.5, -0.5))
    ax.set(title=_("Each sample repeats some rows and misses others"))
    ax.set(xlabel=_("Row of the table. A square says how often it was drawn."))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


@styled
def plot_mistakes(
    predictions: Sequence[pd.Series], voted: pd.Series, truth: pd.Series, ax: Axes | None = None
) -> Axes:
    """The rows that each tree gets wrong, and below them the rows that the vote does."""
    ax = axes_or_new(ax, (10, WIDE[1]))
    count, x = len(predictions), np.arange(len(truth)) + 1
    for y, predicted in [*enumerate(predictions, start=1), (count + 2, voted)]:
        colour = ACCENT if y > count else INK
        colours = np.where(predicted != truth, colour, tint(PALE, 0.6))
        ax.scatter(x, np.full(len(x), y), s=64, c=colours, marker="s", linewidths=0)
    numbers = [1, *range(5, count + 1, 5)]
    names = [_("Tree {number}").format(number=number) for number in numbers]
    ax.set_yticks([*numbers, count + 2], [*names, _("The vote")])
    ax.set(xlim=(0, len(truth) + 1), ylim=(count + 3, 0), xticks=[])
    ax.set(title=_("Scattered mistakes are outvoted; shared ones are not"))
    ax.set(xlabel=_("Held-out rows. A dark square is a wrong prediction."))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


@styled
def plot_out_of_bag(forest: Forest, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """The out-of-bag error as trees are added."""
    ax = axes_or_new(ax)
    errors = forest.oob_errors()
    [line] = ax.plot(errors.index, errors, color=ACCENT)
    ax.set(xlim=(0, len(errors)), xlabel=_("Number of trees"))
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if forest.is_regression:
        ax.set_ylabel(_("Out-of-bag mean squared error"))
    else:
        ax.set_ylabel(_("Out-of-bag rows predicted wrong"))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    error = forest.oob_error
    last = f"{significant(error, 4):,.4g}" if forest.is_regression else f"{rounded(error):.1%}"
    name_lines(ax, [(line, last)])
    ax.set_title(title or _("The out-of-bag error as trees are added"))
    return ax


@styled
def plot_importance(
    measures: Mapping[str, pd.Series], title: str, marked: Collection[Hashable] = ()
) -> list[Axes]:
    """A panel of bars for each {axis label: importance}, with the columns in the first's order.

    Only the highest columns are shown. If some are `marked`, the others are grey.
    """
    frame = pd.concat(measures, axis=1).round(9)
    highest = frame.rank(ascending=False, method="first").min(axis=1).nsmallest(_MOST_COLUMNS)
    frame = frame.loc[highest.index].sort_values(frame.columns[0], ascending=False, kind="stable")
    size = (10.5, min(WIDE[1], 1.6 + 0.36 * len(frame)))
    figure, axes = plt.subplots(
        1, len(measures), figsize=size, sharey=True, squeeze=False, layout="constrained"
    )
    colours = [ACCENT if name in marked or not marked else tint(GREY, 0.55) for name in frame.index]
    for ax, label in zip(axes[0], measures, strict=True):
        _bars(ax, frame[label].fillna(0).to_numpy(), frame[label].notna().to_numpy(), colours)
        ax.set_xlabel(label)
        if len(measures) == 2:  # there is room for each panel to be read by itself
            ax.tick_params(labelleft=True)
    axes[0, 0].set_yticks(range(len(frame)), [shorten(str(x), 12, 170) for x in frame.index])
    axes[0, 0].invert_yaxis()
    figure.suptitle(title, x=0.01, ha="left", fontsize=14)
    return list(axes[0])


def _bars(ax: Axes, lengths: np.ndarray, present: np.ndarray, colours: list[str]) -> None:
    ax.barh(range(len(lengths)), lengths, color=colours)
    decimals = 0 if np.abs(lengths).max(initial=0) >= 100 else 3
    for y in np.flatnonzero(present):
        text = f"{rounded(lengths[y], decimals):,.{decimals}f}"
        spot = (max(lengths[y], 0), float(y))
        ax.annotate(text, spot, xytext=(4, 0), textcoords="offset points", va="center")
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.margins(x=0.22)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
