"""Pictures of boosting: the residuals shrinking, and the loss as trees are added."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from dtlib.errors import TableError
from dtlib.language import _, ngettext
from dtlib.learners.boosting import BoostedTrees
from dtlib.plots.lettering import wrap
from dtlib.plots.line_ends import name_lines
from dtlib.plots.style import ACCENT, GREY, INK, PALE, WIDE, axes_or_new, styled
from dtlib.rounding import rounded
from dtlib.tree.predictor import Predictor

_DASHES = ("-", "--", ":", "-.")


@styled
def plot_rounds(model: BoostedTrees, table: pd.DataFrame, counts: Sequence[int]) -> list[Axes]:
    """For each count of trees: their sum above, and below it the residuals and the next tree."""
    if not model.is_regression or [column.kind for column in model.columns] != ["number"]:
        raise TableError(_("This picture is for regression on one column of numbers."))
    x, y = table[model.columns[0].name], table[model.target.name]
    grid = np.linspace(x.min() - np.ptp(x) / 20, x.max() + np.ptp(x) / 20, 600)

    def curve(predictor: Predictor) -> np.ndarray:
        return predictor.answer(grid[None, :])[:, 0]

    figure, (upper, lower) = plt.subplots(
        2, len(counts), figsize=WIDE, sharex=True, sharey="row", squeeze=False
    )
    figure.set_layout_engine("constrained")
    for above, below, count in zip(upper, lower, counts, strict=True):
        predicted = model.first(count).predict(table)
        above.plot(grid, curve(model.first(count)), color=ACCENT)
        _dots(above, x, predicted, y)
        heading = ngettext(
            "{count} tree\nsquared error {error:.2f}",
            "{count} trees\nsquared error {error:.2f}",
            count,
        )
        error = rounded(((y - predicted) ** 2).sum(), 2)
        above.set_title(heading.format(count=count, error=error), size=12, pad=5)
        below.axhline(0, color=PALE, zorder=0)
        _dots(below, x, 0 * y, y - predicted)
        if count < len(model.trees):
            below.plot(grid, curve(model.trees[count]), "--", color=ACCENT)
            below.set_title(_("Dashed: tree {number}").format(number=count + 1), size=12, pad=5)
        below.set_xlabel(str(x.name))
        for ax in (above, below):  # so that each column can be read by itself
            ax.tick_params(labelleft=True)
    label = _("{target}, and the sum of the trees").format(target=y.name)
    upper[0].set_ylabel(str(wrap(label, 12, 110, 3)))
    lower[0].set_ylabel(_("Residual"))
    figure.suptitle(_("Each tree lowers the squared error"), x=0.01, ha="left", fontsize=14)
    return [*upper, *lower]


def _dots(ax: Axes, x: pd.Series, base: pd.Series, tip: pd.Series) -> None:
    ax.vlines(x, base, tip, color=GREY, linewidth=1.5)
    ax.plot(x, tip, "o", color=INK, markersize=4)


@styled
def plot_losses(
    training: Mapping[str, pd.Series],
    validation: Mapping[str, pd.Series],
    title: str,
    ax: Axes | None = None,
) -> Axes:
    """Curves from `BoostedTrees.losses`, by name. A dot marks each lowest validation loss."""
    ax = axes_or_new(ax, (7.8, 4.4))
    named = []
    for curves, colour in ((training, GREY), (validation, ACCENT)):
        for number, (name, losses) in enumerate(curves.items()):
            dashes = _DASHES[number % len(_DASHES)]
            named.append((ax.plot(losses.index, losses, dashes, color=colour)[0], name))
            ax.set_ylabel(str(losses.name).capitalize())
    for losses in validation.values():
        ax.plot(losses.idxmin(), losses.min(), "o", color=INK, markersize=8, clip_on=False)
    ax.margins(x=0)
    ax.set_ylim(bottom=0)
    ax.set(xlabel=_("Number of trees"), title=title)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    name_lines(ax, named)
    return ax
