"""Pictures of pruning: one cut, and the scores of all the trees that alpha can leave."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from dtlib.evaluation.alpha import AlphaChoice
from dtlib.language import _
from dtlib.learners.pruning.steps import PruningStep
from dtlib.plots.line_ends import name_lines
from dtlib.plots.style import ACCENT, GREY, INK, axes_or_new, styled
from dtlib.plots.tree import plot_tree
from dtlib.rounding import rounded


@styled
def plot_cut(step: PruningStep) -> list[Axes]:
    """The classifier before and after an accepted step of `prune_steps`, with its node marked."""
    size = (12, min(4.2 + 0.75 * step.tree_before.depth, 12))
    figure, (before, after) = plt.subplots(1, 2, figsize=size)
    figure.set_layout_engine("constrained", wspace=0.08)
    for ax, tree, title, score in (
        (before, step.tree_before, _("Before: validation accuracy {:.1%}"), step.before),
        (after, step.tree_after, _("After: validation accuracy {:.1%}"), step.after),
    ):
        title = _by_weight(title.format(rounded(score)), step.is_weighted)
        plot_tree(tree, ax=ax, title=title, mark=[list(step.node.path)])
    return [before, after]


@styled
def plot_choice(choice: AlphaChoice, title: str, ax: Axes | None = None) -> Axes:
    """The training and cross-validated scores against leaves, with a dot on the chosen tree."""
    ax = axes_or_new(ax, (7.8, 4.4))
    curve = choice.curve.iloc[::-1]
    [training] = ax.plot(curve["leaves"], curve["training"], "--", color=GREY)
    [validation] = ax.plot(curve["leaves"], curve["validation"], color=ACCENT)
    chosen = (choice.tree.n_leaves, choice.score)
    ax.plot(*chosen, "o", color=INK, markersize=9, clip_on=False)
    ax.axvline(chosen[0], color=INK, linewidth=0.8)
    ax.text(chosen[0], 0.02, " " + _("Chosen"), transform=ax.get_xaxis_transform())
    most = max(curve["leaves"].max(), 2)
    ticks = [n * 10**power for power in range(7) for n in (1, 2, 5) if n * 10**power <= most]
    ax.set(xscale="log", xlim=(1, most), xlabel=_("Leaves (logarithmic scale)"), title=title)
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.margins(y=0.1)
    measure = "R²" if choice.tree.is_regression else _("Accuracy")
    ax.set_ylabel(_by_weight(measure, choice.is_weighted))
    if not choice.tree.is_regression:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    name_lines(ax, [(training, _("Training rows")), (validation, _("Cross-validation"))])
    return ax


def _by_weight(score: str, is_weighted: bool) -> str:
    return _("{score}, by weight").format(score=score) if is_weighted else score
