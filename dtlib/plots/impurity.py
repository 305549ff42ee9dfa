"""Three measures of how mixed two classes are."""

import numpy as np
from matplotlib.axes import Axes

from dtlib.language import _
from dtlib.learners.measures import entropy, gini
from dtlib.plots.style import ACCENT, GREY, INK, axes_or_new, styled


@styled
def plot_impurities(ax: Axes | None = None) -> Axes:
    """Half the entropy, the Gini index and the error rate, which all peak at 0.5."""
    ax = axes_or_new(ax, (7.8, 4.6))
    shares = np.linspace(0, 1, 201)
    mixes = [{"yes": share, "no": 1 - share} for share in shares]
    curves = [
        (_("Half the entropy"), [entropy(mix) / 2 for mix in mixes], GREY, "--", (0.02, 0.46)),
        (_("Gini index"), [gini(mix) for mix in mixes], ACCENT, "-", (0.44, 0.27)),
        (_("Error rate"), [min(mix.values()) for mix in mixes], INK, ":", (0.44, 0.12)),
    ]
    for name, heights, colour, dashes, spot in curves:
        ax.plot(shares, heights, dashes, color=colour)
        pointer = {"arrowstyle": "-", "color": colour, "linewidth": 0.8}
        ax.annotate(name, (shares[40], heights[40]), spot, color=colour, arrowprops=pointer)
    ax.set(xlim=(0, 1), ylim=(0, 0.53), xlabel=_("Share of Yes"), ylabel=_("Impurity"))
    ax.set_title(_("The Gini index is an arch, like entropy. The error rate is not."))
    return ax
