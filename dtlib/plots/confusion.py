"""The picture of a confusion matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from dtlib.errors import TableError
from dtlib.evaluation.confusion import confusion_matrix
from dtlib.language import _
from dtlib.plots.lettering import LINE_HEIGHT, shorten, width_of
from dtlib.plots.style import ACCENT, GREY, INK, PALE, axes_or_new, size_in_points, styled
from dtlib.rounding import rounded

_MOST_CLASSES = 26
_SMALLEST = 12  # type size
_LONGEST_NAME = 110  # points


@styled
def plot_confusion(
    truth: Iterable[Any],
    predictions: Iterable[Any],
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """How many rows of each true class were predicted as each class, shaded by share of the row.

    If there are too many classes to read, those in the fewest mistakes are pooled as "others".
    """
    matrix = confusion_matrix(truth, predictions)
    if matrix.empty:
        raise TableError(_("There are no rows with a known class to draw."))
    right, total = int(np.trace(matrix)), int(matrix.to_numpy().sum())
    margin = 50 + min(_LONGEST_NAME, max(width_of(str(name)[:40], 12) for name in matrix.index))
    side: float = min(720, max(190, 42 * len(matrix)))
    if ax is not None:
        side = min(size_in_points(ax)) + 40 - margin
    ax = axes_or_new(ax, (max(5, (side + margin) / 72), (side + margin + 20) / 72))

    smallest_cell = _cell_for(matrix.to_numpy().max())
    if len(matrix) > min(side // smallest_cell, _MOST_CLASSES):  # a pool's counts are larger
        smallest_cell = max(smallest_cell, _cell_for(total // 2))
    counts, names = _pooled(matrix, int(np.clip(side // smallest_cell, 3, _MOST_CLASSES)))
    cell = side / len(names)
    _cells(ax, counts, float(np.clip(10 * cell / smallest_cell, _SMALLEST, 18)))
    _name_sides(ax, names, cell)
    score = _("{right:,} of {total:,} right ({share:.1%})")
    ax.set_title(title or score.format(right=right, total=total, share=rounded(right / total)))
    ax.set(xlabel=_("Predicted class"), ylabel=_("True class"))
    if len(names) < len(matrix):
        ax.set_xlabel(_("Predicted class\n(the last cell has right and wrong rows)"))
    return ax


def _cell_for(count: int) -> float:
    """The side, in points, of the smallest cell that holds this count."""
    return max(width_of(str(count), _SMALLEST), _SMALLEST * LINE_HEIGHT) + 6


def _pooled(matrix: pd.DataFrame, most: int) -> tuple[np.ndarray, list[str]]:
    """The counts and the names of at most this many classes, the last of which may be a pool."""
    counts, names = matrix.to_numpy(), [str(name) for name in matrix.index]
    if len(names) <= most:
        return counts, names
    mistakes = counts.sum(axis=0) + counts.sum(axis=1) - 2 * np.diag(counts)
    kept = np.sort(np.lexsort((-counts.sum(axis=1), -mistakes))[: most - 1])
    group = np.full(len(names), most - 1)
    group[kept] = np.arange(most - 1)
    pooled = np.zeros((most, most), dtype=int)
    np.add.at(pooled, (group[:, None], group), counts)
    others = _("{count:,} others").format(count=len(names) - len(kept))
    return pooled, [*(names[number] for number in kept), others]


def _cells(ax: Axes, counts: np.ndarray, size: float) -> None:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    depth = np.where(counts > 0, 0.1 + 0.85 * shares, 0)  # so that one mistake still shows
    ax.imshow(1 - depth[..., None] * (1 - np.array(to_rgb(ACCENT))))
    between = np.arange(1, len(counts)) - 0.5
    ax.hlines(between, -0.5, len(counts) - 0.5, PALE, linewidth=0.8)
    ax.vlines(between, -0.5, len(counts) - 0.5, PALE, linewidth=0.8)
    for (row, column), count in np.ndenumerate(counts):
        if count or len(counts) <= 6:
            colour = "white" if depth[row, column] > 0.6 else INK if count else GREY
            ax.text(column, row, str(count), ha="center", va="center", size=size, color=colour)


def _name_sides(ax: Axes, names: list[str], cell: float) -> None:
    names = [shorten(name, _SMALLEST, _LONGEST_NAME) for name in names]
    upright = max(width_of(name, _SMALLEST) for name in names) < cell
    ax.set_xticks(range(len(names)), names, size=_SMALLEST, rotation=0 if upright else 90)
    ax.set_yticks(range(len(names)), names, size=_SMALLEST)
    for label in [*ax.get_xticklabels(), *ax.get_yticklabels()]:
        label.set_parse_math(False)
    ax.tick_params(length=0)
    ax.spines[:].set(visible=True, color=GREY)
