"""Exercises whose answer is a function, which is judged by what it does on many cases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from dis import get_instructions
from functools import cached_property
from inspect import isfunction
from typing import Any

import pandas as pd

from dtlib.classroom.checking.behaviour import Behaviour
from dtlib.classroom.checking.chance import Chance
from dtlib.classroom.checking.comparing import is_blank, same
from dtlib.classroom.checking.running import attempt
from dtlib.classroom.checking.showing import call_as_code, change, failure
from dtlib.classroom.checking.verdicts import NOT_TRIED, RIGHT, Verdict
from dtlib.language import _


@dataclass(frozen=True)
class Function:
    """An exercise whose answer is a function.

    A case is a tuple of arguments, or the one argument. Where the exercise allows several results,
    `right` returns `OneOf` them. Each mistake is a function that makes it, a `Breaks`, or `OneOf`
    those. Its hint is given only to an answer that does the same as the mistake on every case.
    """

    right: Callable[..., Any]
    cases: Sequence[Any]  # the simplest cases, and the edges that chance would miss
    draw: Callable[[Chance], Any]  # makes one random case
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 0.001  # a result may be rounded to three decimals
    draws: int = 100
    hint: str = ""  # for a wrong function of which nothing more exact can be said

    @cached_property
    def all_cases(self) -> list[tuple[Any, ...]]:
        """The chosen and the random cases, smallest first. They are the same on every run."""
        chance = Chance(0)
        cases = [*self.cases, *(self.draw(chance) for _case in range(self.draws))]
        return sorted((case if isinstance(case, tuple) else (case,) for case in cases), key=_size)

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer) or is_stub(answer):
            return NOT_TRIED
        if not callable(answer):
            return Verdict("wrong", _("Give the function itself: its name, with no brackets."))
        behaviour = Behaviour(answer, self.right, self.all_cases, self.tolerance)
        smallest = next(behaviour.failures(), None)
        if smallest is None:
            return _judge_changes(behaviour)
        known = (_(hint) for hint, mistake in self.mistakes.items() if behaviour.is_like(mistake))
        advice = next(known, "") or behaviour.general_advice(smallest) or self.hint
        call = call_as_code(answer, smallest.arguments)
        return Verdict("wrong", advice, failure(call, smallest.outcome, smallest.expected))


def _judge_changes(behaviour: Behaviour) -> Verdict:
    """Right results stand, unless the function spoils its arguments for a second call."""
    verdict = RIGHT
    for arguments, expected, outcome in behaviour:
        if same(outcome.arguments, arguments, 0, typed=False):
            continue
        details = change(call_as_code(behaviour.answer, arguments), outcome)
        if not behaviour.gives(attempt(behaviour.answer, outcome.arguments), expected):
            advice = _("Your function changes what it was given. Work on a copy.")
            return Verdict("wrong", advice, details)
        if verdict is RIGHT:
            advice = _("It does change what it was given, though. A copy would be safer.")
            verdict = Verdict("right", advice, details)
    return verdict


def is_stub(answer: Any) -> bool:
    """Whether this is a function that does nothing at all, as when its body is still `...`."""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
    return isfunction(answer) and all(
        step.opname in idle and ("CONST" not in step.opname or is_blank(step.argval))
        for step in get_instructions(answer)
    )


def _size(value: Any) -> int:
    """How many numbers, words and cells there are to read."""
    if isinstance(value, pd.DataFrame):
        return value.size + len(value.columns)
    if isinstance(value, dict):
        return len(value) + _size(list(value.values()))
    return sum(map(_size, value)) if isinstance(value, list | tuple) else 1
