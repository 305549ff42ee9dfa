"""Move a mix of two classes along the entropy curve."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dtlib.classroom.sliders.view import PHONE_WIDTH, Slider, on_backdrop
from dtlib.language import _
from dtlib.learners import measures
from dtlib.learners.engine.settings import check_whole
from dtlib.plots.entropy import plot_entropy_curve
from dtlib.plots.style import INK, class_colours, styled
from dtlib.rounding import rounded
from dtlib.tree.wording import counts_text

_MOST_ROWS = 100


@styled
def entropy(yes: int = 9, no: int = 5) -> Slider:
    """A slider for how many of these rows are Yes, with their entropy as a point and as an area."""
    check_whole("yes", yes, 0)
    check_whole("no", no, 0)
    total = yes + no
    if not 2 <= total <= _MOST_ROWS:
        message = _("yes and no must add up to between 2 and {most}, but they add up to {total}.")
        raise ValueError(message.format(most=_MOST_ROWS, total=total))
    colours = class_colours([_("Yes"), _("No")])
    figure = Figure(figsize=(PHONE_WIDTH, 3.7), layout="constrained")
    axes = figure.subplot_mosaic([["rows", "rows"], ["curve", "area"]], height_ratios=[1, 8])
    rows, curve, area = axes.values()
    rows.set(xlim=(-0.5, total - 0.5), ylim=(-1, 1))
    rows.set_axis_off()
    plot_entropy_curve(ax=curve)
    curve.set(title="", xlabel=_("Share of {label}").format(label=_("Yes")), ylim=(0, 1.08))
    area.set(xlim=(0, 1), ylim=(0, 1.08 * np.log2(total)))
    for ax in (curve, area):
        ax.set_xticks([0, 0.5, 1])
    area.set(xlabel=_("Probabilities, side by side"), ylabel=_("Surprise (bits)"))

    def mark(count: int) -> list[Any]:
        counts = dict(zip(colours, (count, total - count), strict=True))
        bits = measures.entropy(counts)
        message = _("{counts}: the entropy is {bits:.3f} bits")
        rows.set_title(message.format(counts=counts_text(counts), bits=rounded(bits)))
        dots = [colours[label] for label in counts for _row in range(counts[label])]
        size = min(18, 300 / total) ** 2
        present = [label for label in counts if counts[label]]
        share = np.array([counts[label] / total for label in present])
        paint = [colours[label] for label in present]
        return [
            rows.scatter(range(total), np.zeros(total), s=size, c=dots, clip_on=False),
            *curve.plot(count / total, bits, "o", color=INK, markersize=11, clip_on=False),
            area.bar(share.cumsum() - share, np.log2(1 / share), share, align="edge", color=paint),
            area.axhline(bits, color=INK, linestyle="--", linewidth=1.5, clip_on=False),
        ]

    labels = [str(count) for count in range(total + 1)]
    draw = on_backdrop(figure, mark)
    return Slider(_("Rows that are Yes"), labels, draw, start=yes, best=total // 2)
