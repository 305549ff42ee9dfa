"""Drag a threshold along a column, and watch both sides and the gain."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dtlib.classroom.sliders.view import PHONE_WIDTH, Slider, on_backdrop
from dtlib.language import _
from dtlib.learners.decisions.scan import Scan, scan
from dtlib.learners.measures import entropy
from dtlib.plots.style import styled
from dtlib.plots.thresholds import draw_scan, mark_cut
from dtlib.rounding import rounded
from dtlib.tables.frames import TableLike
from dtlib.tree.wording import rows_text

_MOST_STOPS = 200


@styled
def threshold(table: TableLike, column: Any, target: Any = None) -> Slider:
    """A slider that stops at each candidate threshold of a column of numbers or dates.

    Of more than 200 candidates it takes 200, evenly spread, and the best.
    """
    cuts = scan(table, column, target)
    spread = np.linspace(0, len(cuts.gains) - 1, _MOST_STOPS).round().astype(int)
    stops = np.union1d(spread, [cuts.best]).tolist()
    figure = Figure(figsize=(PHONE_WIDTH, 5), layout="constrained")
    rows, gains = draw_scan(figure, cuts)
    heading = figure.suptitle("", x=0.01, ha="left", size=13)

    def mark(position: int) -> list[Any]:
        cut = stops[position]
        message = _("Cutting at {threshold} gains {gain:.3f} bits")
        title = message.format(threshold=cuts.text(cut), gain=rounded(cuts.gains[cut]))
        if cut == cuts.best:
            title = _("{title}: the best cut").format(title=title)
        heading.set_text(title)
        left, right = _side_texts(cuts, cut)
        gains.set_title(left, loc="left", size=12)
        gains.set_title(right, loc="right", size=12)
        return mark_cut(rows, gains, cuts, cut)

    labels = [cuts.text(cut) for cut in stops]
    draw, best = on_backdrop(figure, mark), stops.index(cuts.best)
    return Slider(_("Threshold"), labels, draw, start=len(stops) // 2, best=best)


def _side_texts(cuts: Scan, cut: int) -> list[str]:
    messages = (_("Left: {rows}\nentropy {bits:.3f}"), _("Right: {rows}\nentropy {bits:.3f}"))
    return [
        message.format(rows=rows_text(sum(counts.values())), bits=rounded(entropy(counts)))
        for message, counts in zip(messages, cuts.sides(cut), strict=True)
    ]
