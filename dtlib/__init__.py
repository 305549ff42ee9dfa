"""The library behind the decision tree course. `docs/reference/` describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtlib.errors import TableError, TableWarning
from dtlib.evaluation import choose_alpha, confusion_matrix, cross_validate, hold_out
from dtlib.language import set_language
from dtlib.learners.boosting import boost
from dtlib.learners.c45 import c45, c45_steps
from dtlib.learners.cart import cart
from dtlib.learners.cost_complexity import cost_complexity_path, cost_complexity_steps
from dtlib.learners.forest import random_forest
from dtlib.learners.id3 import id3
from dtlib.learners.measures import entropy, gain_ratio, gini, information_gain, split
from dtlib.learners.pruning import pre_prune, pre_prune_steps, prune, prune_steps
from dtlib.tables.builtin import load
from dtlib.tables.profile import profile
from dtlib.tables.reader import read_table
from dtlib.tables.targets import with_task
from dtlib.tree import Tree

if TYPE_CHECKING:
    from dtlib.classroom.checking import check
    from dtlib.classroom.checking.own import exercise
    from dtlib.classroom.editions import sample_file
    from dtlib.classroom.explanation import explain
    from dtlib.classroom.notebook import start
    from dtlib.classroom.problems import problem, write_sheets
    from dtlib.classroom.saving import save
    from dtlib.classroom.stepping import steps
    from dtlib.plots.confusion import plot_confusion
    from dtlib.plots.regions import plot_regions
    from dtlib.plots.tree import plot_tree

__all__ = [
    "TableError",
    "TableWarning",
    "Tree",
    "boost",
    "c45",
    "c45_steps",
    "cart",
    "check",
    "choose_alpha",
    "confusion_matrix",
    "cost_complexity_path",
    "cost_complexity_steps",
    "cross_validate",
    "entropy",
    "exercise",
    "explain",
    "gain_ratio",
    "gini",
    "hold_out",
    "id3",
    "information_gain",
    "load",
    "plot_confusion",
    "plot_regions",
    "plot_tree",
    "pre_prune",
    "pre_prune_steps",
    "problem",
    "profile",
    "prune",
    "prune_steps",
    "random_forest",
    "read_table",
    "sample_file",
    "save",
    "set_language",
    "split",
    "start",
    "steps",
    "with_task",
    "write_sheets",
]

# What needs matplotlib, scikit-learn or ipywidgets is slow to import, so it loads on first use.
_FUNCTIONS = {
    "check": "classroom.checking",
    "exercise": "classroom.checking.own",
    "explain": "classroom.explanation",
    "from_sklearn": "estimators",
    "plot_confusion": "plots.confusion",
    "plot_regions": "plots.regions",
    "plot_tree": "plots.tree",
    "problem": "classroom.problems",
    "sample_file": "classroom.editions",
    "save": "classroom.saving",
    "start": "classroom.notebook",
    "steps": "classroom.stepping",
    "write_sheets": "classroom.problems",
}
_PACKAGES = {"estimators": "estimators", "plots": "plots", "sliders": "classroom.sliders"}


def __getattr__(name: str) -> Any:
    if name in _FUNCTIONS:
        return getattr(import_module(f"dtlib.{_FUNCTIONS[name]}"), name)
    if name in _PACKAGES:
        return import_module(f"dtlib.{_PACKAGES[name]}")
    raise AttributeError(f"module 'dtlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_FUNCTIONS, *_PACKAGES})
