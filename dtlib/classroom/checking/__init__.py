"""Check a student's answer to an exercise. `dtlib.classroom.exercises` declares the exercises."""

import re
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from dtlib.classroom.checking.behaviour import Breaks
from dtlib.classroom.checking.chance import Chance
from dtlib.classroom.checking.comparing import OneOf, highest, same
from dtlib.classroom.checking.functions import Function
from dtlib.classroom.checking.values import Answer
from dtlib.classroom.checking.verdicts import Verdict
from dtlib.language import N_, _

__all__ = [
    "IS_RIGHT",
    "NO_SUCH_EXERCISE",
    "OWN",
    "WAS_WITHDRAWN",
    "WITHDRAWN",
    "Answer",
    "Breaks",
    "Chance",
    "Exercise",
    "Function",
    "OneOf",
    "Verdict",
    "all_exercises",
    "check",
    "highest",
    "in_words",
    "same",
    "verdict",
]


class Withdrawn:
    """Stands under the number of an exercise that is gone, since saved lessons still check it."""

    def judge(self, answer: Any) -> Verdict:
        return Verdict("withdrawn")


Exercise = Answer | Function | Withdrawn

#: What `dtlib.exercise` has defined in this notebook.
OWN: dict[str, Answer | Function] = {}
WITHDRAWN = Withdrawn()
IS_RIGHT = N_("Exercise {number}: right.")
WAS_WITHDRAWN = N_("Exercise {number} was withdrawn.")
NO_SUCH_EXERCISE = N_("There is no exercise {number}, so nothing was checked.")


def check(number: str, answer: Any) -> Verdict:
    """Say whether an answer is not tried yet, right, or wrong and why. It never raises.

    The result is true only if the answer is right, so `assert check(...)` works.
    """
    result = verdict(number, answer)
    print(in_words(number, result))
    return result


def in_words(number: str, result: Verdict) -> str:
    """What the student is told."""
    messages = {
        "not tried": _("Exercise {number}: not tried yet."),
        "right": _(IS_RIGHT),
        "wrong": _("Exercise {number}: not right yet. {hint}"),
        "withdrawn": _(WAS_WITHDRAWN),
        "no such exercise": "{hint}",
    }
    message = messages[result.status].format(number=number, hint=result.hint)
    return f"{message}\n{result.hint}" if result and result.hint else message


def verdict(number: str, answer: Any) -> Verdict:
    """Judge an answer to an exercise, such as "3.2": the second of lesson 03."""
    if isinstance(number, str) and number in OWN:
        return OWN[number].judge(answer)
    exercises = _lessons_exercises(str(number))
    if isinstance(number, str) and number in exercises:
        return exercises[number].judge(answer)
    current = [name for name, exercise in exercises.items() if exercise is not WITHDRAWN]
    if current and isinstance(number, str):
        advice = _("That lesson's exercises are {numbers}.").format(numbers=", ".join(current))
    elif isinstance(number, str) and re.search(r"[^\W\d]", number):
        advice = _("If this notebook defines it, run the cell with dtlib.exercise first.")
    else:
        advice = _('Give its number first, in quotes, such as "1.2".')
    return Verdict("no such exercise", _(NO_SUCH_EXERCISE).format(number=repr(number)), advice)


def all_exercises() -> dict[str, Exercise]:
    """The exercises of every lesson, by number."""
    package = import_module("dtlib.classroom.exercises")
    names = [found.name for found in iter_modules(package.__path__)]
    lessons = [import_module(f"{package.__name__}.{name}") for name in names if "lesson_" in name]
    return {number: one for lesson in lessons for number, one in lesson.EXERCISES.items()}


def _lessons_exercises(number: str) -> dict[str, Exercise]:
    """The exercises of the lesson that a number starts with, if there is such a lesson."""
    lesson = re.match(r"\d\d?(?=\.)", number)
    module = lesson and f"dtlib.classroom.exercises.lesson_{int(lesson[0]):02}"
    return import_module(module).EXERCISES if module and find_spec(module) else {}
