"""A lecturer's own exercises, which `dtlib.check` then knows by their numbers."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from numbers import Real
from typing import Any

from dtlib.classroom.checking import OWN, all_exercises, sealing
from dtlib.classroom.checking.chance import Chance
from dtlib.classroom.checking.comparing import is_blank, plain
from dtlib.classroom.checking.functions import Function
from dtlib.classroom.checking.showing import one_form
from dtlib.classroom.checking.values import Answer
from dtlib.language import N_, _


@dataclass(frozen=True)
class OwnExercise:
    """What `exercise` returns."""

    number: str
    _declared: Answer | Function

    def seal(self) -> None:
        """Print a line that defines the same exercise without showing its answer."""
        text = sealing.seal(self._declared)
        _require_sound(self.number, sealing.unseal(text), self._declared)
        print(f'dtlib.exercise("{self.number}", sealed="{text}")')

    def __repr__(self) -> str:
        return f"OwnExercise({self.number!r})"

    def _ipython_display_(self) -> None:
        """Add nothing to the cell that defines the exercise."""


def exercise(
    number: str,
    right: Any = ...,
    hint: str = "",
    mistakes: Mapping[str, Any] | None = None,
    *,
    cases: Sequence[Any] = (),
    draw: Callable[[Chance], Any] | None = None,
    tolerance: float | None = None,
    sealed: str | None = None,
) -> OwnExercise:
    """Define an exercise for `dtlib.check`. `docs/dtcourse.md` has an example.

    `right` is a value, or a function that is tried on `cases` and on random ones from `draw`.
    `mistakes` gives, for each hint, the wrong value or function that earns it.
    """
    if (
        not isinstance(number, str)
        or not re.fullmatch(r"[\w .()-]+", number)
        or number in all_exercises()
    ):
        message = _(
            'Give the exercise a name in quotes that the course does not use, such as "A1".'
        )
        raise ValueError(message)
    mistakes = dict(mistakes or {})
    if not all(isinstance(words, str) and words for words in mistakes):
        raise ValueError(_('Write each mistake with its hint first: {"The hint.": wrong}.'))
    declared: Answer | Function
    if sealed is not None:
        declared = sealing.unseal(sealed)
    elif callable(right):
        declared = _function(right, hint, mistakes, list(cases), draw, tolerance)
    elif is_blank(right) or len(cases) or draw:
        raise ValueError(_("Give the right answer: a value, or a function with its cases."))
    else:
        declared = _value(right, hint, mistakes, tolerance)
    if sealed is None:
        _require_sound(number, declared, declared)
    OWN[number] = declared
    return OwnExercise(number, declared)


def _value(right: Any, hint: str, mistakes: dict[str, Any], tolerance: float | None) -> Answer:
    right = plain(right)
    if tolerance is None:  # or 0 would pass for a small number
        size = abs(float(right)) if isinstance(right, Real) else 0
        tolerance = min(Answer.tolerance, size / 10) if size > 1e-9 else Answer.tolerance
    wrong = {words: plain(value) for words, value in mistakes.items()}
    return Answer(right, hint or N_("Go over your working again."), wrong, tolerance)


def _function(
    right: Callable[..., Any],
    hint: str,
    mistakes: dict[str, Any],
    cases: list[Any],
    draw: Callable[[Chance], Any] | None,
    tolerance: float | None,
) -> Function:
    if not (cases or draw) or not all(map(callable, mistakes.values())):
        raise ValueError(_("A function needs cases=[...] or draw=..., and functions as mistakes."))
    return Function(
        _on_copies(right),
        cases,
        draw or Chance.labels,
        {words: _on_copies(wrong) for words, wrong in mistakes.items()},
        Function.tolerance if tolerance is None else tolerance,
        Function.draws if draw else 0,
        hint,
    )


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, unable to spoil a case for the next that is tried on it."""
    return wraps(function)(lambda *arguments: plain(function(*deepcopy(arguments))))


def _require_sound(number: str, judge: Answer | Function, declared: Answer | Function) -> None:
    """Find a fault now, in front of the lecturer. An error in the right function is raised."""
    if not (verdict := judge.judge(_as_answer(declared.right))):
        message = _("Exercise {number} does not accept its own right answer. {hint}")
        raise ValueError(message.format(number=number, hint=verdict.details))
    for words, wrong in declared.mistakes.items():
        if judge.judge(_as_answer(wrong)):
            message = _("Exercise {number} would take this mistake for right: {hint}")
            raise ValueError(message.format(number=number, hint=words))


def _as_answer(declared: Any) -> Any:
    """As a student would give it: one result, where several would do."""
    if callable(declared):
        return wraps(declared)(lambda *arguments: one_form(declared(*arguments)))
    return one_form(declared)
