"""The kinds of problem, a module for each family, and the function that sets any of them."""

from numbers import Integral
from typing import Any

from dtlib.classroom.problems.kinds.adaboost import AdaBoostProblem
from dtlib.classroom.problems.kinds.cuts import RegressionProblem, ThresholdProblem
from dtlib.classroom.problems.kinds.entropy import EntropyProblem
from dtlib.classroom.problems.kinds.growing import GrowingProblem
from dtlib.classroom.problems.kinds.pruning import PruningProblem
from dtlib.classroom.problems.model import Problem
from dtlib.classroom.problems.random_tables import SeededDice
from dtlib.language import _, get_language
from dtlib.learners.engine.settings import check_choice, check_whole

KINDS: dict[str, type[Problem]] = {
    "entropy": EntropyProblem,
    "gain": GrowingProblem,
    "threshold": ThresholdProblem,
    "gain_ratio": GrowingProblem,
    "gini": GrowingProblem,
    "pruning": PruningProblem,
    "regression": RegressionProblem,
    "adaboost": AdaBoostProblem,
}


def problem(
    seed: int | str,
    *,
    kind: str = "gain",
    difficulty: str = "medium",
    rows: int | None = None,
    columns: int | None = None,
) -> Problem:
    """A fresh problem to work by hand. The same arguments always give the same problem.

    Args:
        seed: A whole number or any text, such as a student's number.
        kind: "entropy", "gain", "threshold", "gain_ratio", "gini", "pruning", "regression" or
            "adaboost".
        difficulty: "easy", "medium" or "hard".
        rows: How many the table has, if not the usual number for its kind and difficulty.
        columns: From 3 to 5, not counting the target, for gain, gain_ratio, gini and pruning.
            The other kinds have one.
    """
    check_seed(seed)
    check_choice("kind", kind, KINDS)
    family = KINDS[kind]
    check_choice("difficulty", difficulty, family.sizes)
    size = family.sizes[difficulty]
    rows = _checked(kind, "rows", size.rows if rows is None else rows, *size.row_limits)
    columns = size.columns if columns is None else columns
    columns = _checked(kind, "columns", columns, *size.column_limits)
    sample = family.draw(SeededDice(seed), kind, difficulty, rows, columns)
    return family(seed, kind, difficulty, get_language(), sample)


def check_seed(seed: Any) -> None:
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        message = _("The seed must be a whole number or text, such as 7, but it is {value!r}.")
        raise ValueError(message.format(value=seed))


def _checked(kind: str, name: str, value: int, least: int, most: int) -> int:
    check_whole(name, value, least)
    if value > most:
        message = _(
            "{name} can be at most {most} in a problem of kind {kind!r}, but it is {value}."
        )
        raise ValueError(message.format(name=name, most=most, kind=kind, value=value))
    return int(value)
