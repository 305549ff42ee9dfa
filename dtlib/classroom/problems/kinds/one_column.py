"""What the short problems share: one column, and tables so small that any can be drawn afresh."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any

from dtlib.classroom.problems.model import Problem
from dtlib.classroom.problems.random_tables import (
    Cells,
    Sample,
    SeededDice,
    Theme,
    draw_theme,
    draws,
)


def draw_numbers(dice: SeededDice, theme: Theme, count: int) -> list[int]:
    """So many different whole numbers that suit the theme's column of numbers, in order."""
    low, high = min(theme.number.values), max(theme.number.values)
    return sorted(dice.shuffled(range(low, max(high, low + 17) + 1))[:count])


def draw_classes(dice: SeededDice, classes: list[Any], count: int) -> list[Any]:
    return [classes[dice.below(len(classes))] for _row in range(count)]


class OneColumnProblem(Problem):
    @classmethod
    @abstractmethod
    def _any_sample(cls, dice: SeededDice, theme: Theme, difficulty: str, rows: int) -> Sample:
        """A table of this size, fair or not."""

    @classmethod
    @abstractmethod
    def _work(cls, cells: Cells, difficulty: str) -> Hashable:
        """What is equal for two tables that take the same work. None for one that is not fair."""

    @classmethod
    def draw(cls, dice: SeededDice, kind: str, difficulty: str, rows: int, columns: int) -> Sample:
        theme = draw_theme(dice)
        samples = draws(lambda: cls._any_sample(dice, theme, difficulty, rows))
        return next(one for one in samples if cls._work(one.cells, difficulty) is not None)

    def _redraw(self, dice: SeededDice) -> Sample:
        theme, rows = draw_theme(dice), len(self._table)
        work = self._work(self._sample.cells, self.difficulty)
        samples = draws(lambda: self._any_sample(dice, theme, self.difficulty, rows))
        return next(one for one in samples if self._work(one.cells, self.difficulty) == work)

    @property
    def _column(self) -> str:
        return self._table.columns[0]
