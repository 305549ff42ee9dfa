"""Move from a small tree to a large one, by depth or by alpha, and watch both scores."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, Context
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dtlib.classroom.sliders.view import Slider, fixed_figure, on_backdrop
from dtlib.evaluation import hold_out
from dtlib.language import _
from dtlib.learners.cart import cart
from dtlib.learners.cost_complexity import Links
from dtlib.plots.lettering import shorten
from dtlib.plots.regions import plot_regions
from dtlib.plots.style import ACCENT, GREY, INK, styled
from dtlib.plots.tree import plot_tree
from dtlib.rounding import rounded
from dtlib.tables.differences import same_table
from dtlib.tables.encoding import table_with_target
from dtlib.tables.frames import TableLike
from dtlib.tree import Tree
from dtlib.tree.arrays import first_best
from dtlib.tree.wording import leaves_text

_MOST_STOPS = 40
_MOST_WORDED = 4  # leaves of a tree that is drawn with its words
_MOST_DOTS = 2_000
_SIZE = (9.6, 4.2)  # in inches
_SEAM = 0.56  # of the width: the tree is to the left of this, and its scores to the right


def depth(
    table: TableLike,
    target: Any = None,
    *,
    validation: TableLike | None = None,
    criterion: str = "gini",
    seed: int = 0,
    categorical: Any = None,
) -> Slider:
    """A slider for the `max_depth` of `dtlib.cart`.

    Args:
        table: The rows to train on. Without `validation`, 30% of them are held out first.
        target: The column to predict; the last one unless named.
        validation: Other rows, to score each tree on.
        criterion: "gini" or "entropy" to predict classes, "squared_error" to predict numbers.
        seed: Chooses the held-out rows.
        categorical: Columns whose numbers are codes for categories.
    """
    train, check = _two_tables(table, target, validation, seed)
    whole = cart(train, target, criterion=criterion, categorical=categorical)
    depths = _some_of(whole.depth + 1)
    levels = whole.arrays.levels
    trees = [whole.cut(range(levels[n].start, levels[n].stop)) for n in depths]
    return _Family("max_depth", depths, trees, train, check, validation is None).view()


def alpha(
    table: TableLike,
    target: Any = None,
    *,
    validation: TableLike | None = None,
    criterion: str = "gini",
    seed: int = 0,
    categorical: Any = None,
) -> Slider:
    """A slider for the `ccp_alpha` of `dtlib.cart`. Its arguments are those of `depth`."""
    train, check = _two_tables(table, target, validation, seed)
    links = Links(cart(train, target, criterion=criterion, categorical=categorical))
    path = [*links.path()["alpha"], np.inf]
    last = len(path) - 2  # the single leaf, near which the trees differ most
    alphas = [_rounded_up(*path[last - n : last - n + 2]) for n in reversed(_some_of(last + 1))]
    trees = list(map(links.pruned, alphas))
    return _Family("ccp_alpha", alphas, trees, train, check, validation is None).view()


def _two_tables(
    table: TableLike, target: Any, validation: TableLike | None, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    if validation is None:
        return hold_out(table, target, seed=seed)
    train, name = table_with_target(table, target)
    return train, table_with_target(validation, name)[0]


def _some_of(count: int) -> list[int]:
    """The numbers below `count`. If they are too many, they thin out towards the last."""
    if count <= _MOST_STOPS:
        return list(range(count))
    return np.unique(np.geomspace(1, count, _MOST_STOPS).round().astype(int) - 1).tolist()


def _rounded_up(low: float, high: float) -> float:
    """A short number in [low, high): one that can be typed into `cart` for the same tree."""
    contexts = (Context(digits, ROUND_CEILING) for digits in range(2, 17))
    numbers = (float(context.create_decimal(repr(low))) for context in contexts)
    return next((number for number in numbers if number < high * (1 - 1e-6)), low)


@dataclass
class _Family:
    """The tree for each value of one option."""

    option: str
    values: list[Any]
    trees: list[Tree]
    train: pd.DataFrame
    check: pd.DataFrame
    is_held_out: bool  # whether both are parts of one table

    @styled
    def view(self) -> Slider:
        """A slider that starts at the smallest of the trees that validate best."""
        if not self.is_held_out:
            max(self.trees, key=lambda tree: tree.n_leaves).score(self.check)  # warns just once
        with same_table():
            scores = np.array([[t.score(self.train), t.score(self.check)] for t in self.trees])
        labels = [f"{value:.15g}" for value in self.values]
        deepest = max(tree.depth for tree in self.trees)
        figure = fixed_figure(*_SIZE)
        curves = figure.add_axes((0.675, 0.13, 0.305, 0.7))
        self._draw_scores(curves, scores)

        def mark(position: int) -> list[Any]:
            tree = self.trees[position]
            _draw_model(figure, tree, self.train, deepest)
            title = _("{option}={value}: {leaves}").format(
                option=self.option, value=labels[position], leaves=leaves_text(tree.n_leaves)
            )
            marks = self._mark_scores(curves, self.values[position], scores[position])
            return [figure.text(0.02, 0.93, title, size=14), *marks, *figure.axes[:0:-1]]

        by_size = np.argsort([tree.n_leaves for tree in self.trees], kind="stable")
        start = int(by_size[first_best(scores[by_size, 1])])
        draw = on_backdrop(figure, mark)
        return Slider(self.option, labels, draw, start=start, best=start, seam=_SEAM)

    def _mark_scores(self, ax: Axes, value: float, scores: np.ndarray) -> list[Any]:
        layout = "{:.3f}" if self.trees[0].is_regression else "{:.1%}"
        names = (_("Training: {score}"), _("Validation: {score}"))
        shown = (layout.format(rounded(score)) for score in scores)
        texts = [name.format(score=text) for name, text in zip(names, shown, strict=True)]
        ax.legend(ax.lines[:2], texts, loc="lower left", bbox_to_anchor=(0, 0.98))
        dots = ax.scatter([value] * 2, scores, s=80, c=[GREY, ACCENT], zorder=3, clip_on=False)
        return [dots, ax.axvline(value, color=INK, linewidth=1)]

    def _draw_scores(self, ax: Axes, scores: np.ndarray) -> None:
        is_regression = self.trees[0].is_regression
        ax.plot(self.values, scores[:, 0], color=GREY, linestyle="--")
        ax.plot(self.values, scores[:, 1], color=ACCENT)
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        ax.set(xlabel=self.option, ylabel="R²" if is_regression else _("Accuracy"))
        if not is_regression:
            ax.yaxis.set_major_formatter(PercentFormatter(1))
        if self.option == "ccp_alpha" and len(self.values) > 2:
            ax.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(self.values[1])))
            ax.locator_params(axis="x", numticks=5)
            ax.xaxis.set_major_formatter("{x:g}")
            ax.set_xlim(0, 1.3 * self.values[-1])
        else:
            ax.xaxis.set_major_locator(MaxNLocator(6, integer=self.option == "max_depth"))


def _draw_model(figure: Figure, tree: Tree, train: pd.DataFrame, deepest: int) -> None:
    """What the tree predicts, where one or two numbers settle that. Otherwise the tree itself."""
    kinds = [column.kind for column in tree.columns if train[column.name].notna().any()]
    drawable = len(kinds) == len(tree.columns)
    if drawable and kinds == ["number"] and tree.is_regression:
        _draw_steps(figure.add_axes((0.08, 0.13, 0.46, 0.75)), tree, train)
    elif drawable and kinds == ["number", "number"]:
        ax = figure.add_axes((0.075, 0.13, 0.41 if tree.is_regression else 0.34, 0.75))
        plot_regions(tree, train, ax=ax, title="")
        _make_room_on_the_left(ax)
    elif tree.n_leaves <= _MOST_WORDED:
        plot_tree(tree, ax=figure.add_axes((0.01, 0.01, 0.54, 0.89)))
    else:
        ax = plot_tree(tree, ax=figure.add_axes((0.065, 0.13, 0.35, 0.75)), view="shape")
        ax.set_ylim(1.03 * deepest, -0.03 * deepest)


def _draw_steps(ax: Axes, tree: Tree, train: pd.DataFrame) -> None:
    """A regression tree on one column, as a step function through its training rows."""
    x, y = (column.read(train[column.name]) for column in (tree.columns[0], tree.target))
    every = 1 + len(x) // _MOST_DOTS
    ax.scatter(x[::every], y[::every], s=24, color=GREY, linewidths=0, alpha=0.7)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    cuts = tree.arrays.threshold[np.isfinite(tree.arrays.threshold)]
    edges = np.unique(np.append(cuts, ax.get_xlim()))
    ax.stairs(tree.answer(edges[None, 1:])[:, 0], edges, baseline=None, color=ACCENT, lw=2.2)
    ax.set_xlabel(shorten(str(tree.columns[0].name), 12, 300))
    ax.set_ylabel(shorten(str(tree.target.name), 12, 240))
    _make_room_on_the_left(ax)


def _make_room_on_the_left(ax: Axes) -> None:
    """Narrow the axes if long tick labels have pushed the y label out of the figure."""
    words = ax.yaxis.get_tightbbox()
    if words is not None and (lacking := 0.01 - words.x0 / ax.figure.bbox.width) > 0:
        left, bottom, width, height = ax.get_position(original=True).bounds
        ax.set_position((left + lacking, bottom, width - lacking, height))
