"""Exercises whose answer is a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from numbers import Real
from typing import Any

import pandas as pd

from dtlib.classroom.checking.comparing import choices, is_blank, plain, same
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.checking.verdicts import NOT_TRIED, RIGHT, Verdict
from dtlib.language import _

_CLOSE = 5  # an answer within this many tolerances is close


@dataclass(frozen=True)
class Answer:
    """An exercise whose answer is a value. Hints are marked with `N_`.

    The right answer and each mistaken one may be given as a function that works it out.
    """

    right: Any
    hint: str  # for a wrong answer that is no known mistake
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 0.002  # three decimals, allowing for rounding along the way

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return NOT_TRIED
        right, answer = _worked_out(self.right), plain(answer)
        if isinstance(right, Real) and isinstance(answer, list | pd.Series) and len(answer) == 1:
            [answer] = answer  # the prediction for a table of one row
        if same(answer, right, self.tolerance):
            return RIGHT
        return Verdict("wrong", self._advice(answer, right))

    def worked_out(self) -> "Answer":
        """The same exercise, with a value in place of each function."""
        mistakes = {hint: _worked_out(wrong) for hint, wrong in self.mistakes.items()}
        return replace(self, right=_worked_out(self.right), mistakes=mistakes)

    def known(self) -> list[Any]:
        """Each answer that has a verdict of its own, the right ones first."""
        declared = [self.right, *self.mistakes.values()]
        return [answer for value in declared for answer in choices(_worked_out(value))]

    def edges(self) -> list[float]:
        """Numbers in rising order, between which the verdict on a number does not change."""
        numbers = [float(x) for x in self.known() if isinstance(x, Real) and isfinite(x)]
        reaches = (self.tolerance, _CLOSE * self.tolerance)
        return sorted({x + side * reach for x in numbers for reach in reaches for side in (-1, 1)})

    def _advice(self, answer: Any, right: Any) -> str:
        for hint, wrong in self.mistakes.items():
            if same(answer, _worked_out(wrong), self.tolerance):
                return _(hint)
        if isinstance(right, Real) and isinstance(answer, str):
            return _("The answer is one number, with no quotes around it.")
        if isinstance(right, Real) and not isinstance(answer, Real):
            return _("The answer is one number, but this is {value}.").format(value=brief(answer))
        needs_rounding = isinstance(right, float) and abs(right - round(right, 3)) > 1e-9
        if needs_rounding and same(answer, right, _CLOSE * self.tolerance):
            close = _("Close. If you rounded, keep more decimals at each step. {hint}")
            return close.format(hint=_(self.hint))
        return _(self.hint)


def _worked_out(value: Any) -> Any:
    return value() if callable(value) else value
