"""The course's scoreboard: every learner tried on the same folds of the same rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from dtlib.evaluation import cross_validate
from dtlib.evaluation.sampling import deal_folds
from dtlib.language import _
from dtlib.plots.style import ACCENT, GREY, TALL, axes_or_new, styled
from dtlib.rounding import rounded
from dtlib.tables.encoding import table_with_target
from dtlib.tables.frames import TableLike
from dtlib.tables.targets import is_measurement

_FOLDS = 5


class Scoreboard:
    """Accuracy, or R² for regression, in five-fold cross-validation. Keep test rows out of it."""

    def __init__(self, table: TableLike, target: Any = None, *, seed: int = 0) -> None:
        self.table, self.target = table_with_target(table, target)
        self.seed = seed
        #: A row for each fold, and a column for the baseline and for each learner.
        self.scores = pd.DataFrame()
        self.is_regression = False

    @property
    def fold(self) -> np.ndarray:
        """The fold, from 0, in which each row is held out."""
        return deal_folds(self.table, self.target, _FOLDS, self.seed)

    def add(self, name: str, learner: Callable[..., Any], **options: Any) -> None:
        """Score `learner(rows, target, **options)`. A name that is used again is replaced."""

        def learn(rows: pd.DataFrame, target: Any) -> Any:
            return learner(rows, target, **options)

        run = cross_validate(learn, self.table, self.target, folds=_FOLDS, seed=self.seed)
        by_fold = run.by_fold
        if self.scores.empty:
            self.is_regression = run.is_regression
            self.scores[_("baseline")] = by_fold["baseline"]
        elif run.is_regression != self.is_regression:
            message = _("Accuracy and R² cannot share a scoreboard. Start another for {name!r}.")
            raise ValueError(message.format(name=name))
        self.scores[name] = by_fold["score"]

    @styled
    def plot(self, title: str | None = None, *, ax: Axes | None = None) -> Axes:
        """A line for each learner: a dot for each fold, and their mean ± standard deviation."""
        if self.scores.empty:
            raise ValueError(_('Add a learner first, as in board.add("full tree", dtlib.cart).'))
        count = len(self.scores.columns)
        pitch = float(np.clip((TALL[1] - 1.5) / count, 0.25, 0.5))  # inches to a line
        ax = axes_or_new(ax, (7.5, 1.5 + pitch * count))
        for line, (_name, scores) in enumerate(self.scores.items()):
            ax.scatter(scores, [line] * len(scores), s=36, color=GREY, alpha=0.55, linewidths=0)
            ax.plot([scores.mean()] * 2, [line - 0.28, line + 0.28], color=ACCENT, linewidth=3)
            mean, spread = rounded(scores.mean()), rounded(scores.std())
            text = (
                f"{mean:.3f} ± {spread:.3f}" if self.is_regression else f"{mean:.1%} ± {spread:.1%}"
            )
            ax.text(1.02, line, text, va="center", transform=ax.get_yaxis_transform())
        ax.axvline(self.scores.iloc[:, 0].mean(), color=GREY, linewidth=1, linestyle=":")
        ax.set_yticks(range(count), list(self.scores))
        ax.set_ylim(count - 0.5, -0.5)
        if self.is_regression:
            ax.set_xlabel(_("R² on held-out folds (dots), and its mean (bar)"))
        else:
            ax.set_xlabel(_("Accuracy on held-out folds (dots), and its mean (bar)"))
            ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.set_title(title or _("The scoreboard"))
        return ax


def linear_model(rows: pd.DataFrame, target: Any) -> Any:
    """scikit-learn's logistic or ridge regression, in the pipeline that lesson 16 builds."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    features = rows.drop(columns=target)
    numbers = features.select_dtypes("number").columns
    categories = features.select_dtypes(exclude=["number", "datetime", "datetimetz"]).columns
    filled = SimpleImputer(strategy="median", add_indicator=True)
    as_numbers = make_column_transformer(
        (make_pipeline(filled, StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    model = Ridge() if is_measurement(rows[target]) else LogisticRegression(max_iter=1000)
    return make_pipeline(as_numbers, model).fit(features, rows[target])
