"""One step of a lab: the cases on which a student's function is tried, and what it earns."""

import os
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

import pandas as pd

from dtlib.classroom.checking.chance import Chance
from dtlib.classroom.checking.comparing import plain, same
from dtlib.classroom.checking.running import Outcome, Watch, capturing
from dtlib.classroom.checking.showing import as_code, brief, change, failure, prints
from dtlib.classroom.labs import guards
from dtlib.language import N_, _

Arguments = tuple[Any, ...]

TOLERANCE = 1e-5
CASES = 40  # of each kind, ordinary and awkward
SHRUNK = 4  # so many failing cases are cut down, and the smallest is shown
HANDED_OVER = N_("It leaves the job to {call}. In this step, write that part yourself.")


class Case(NamedTuple):
    arguments: Arguments
    expected: Any = None  # where it is known from the way the case was made


class Mark(NamedTuple):
    share: float  # of the step's points: 0, a half or 1
    report: str = ""


class Dice(Random):
    """The source of random numbers that a case hands to the student's function."""

    def __repr__(self) -> str:
        return "Random()"


@dataclass(frozen=True)
class LabStep:
    """Passing every ordinary case earns half the points, and every awkward one too earns all.

    No constant passes all of either kind, so luck earns nothing.
    """

    name: str  # of the student's function
    points: int
    #: Makes a case: an awkward one if its second argument is true.
    draw: Callable[[Chance, bool], Case]
    #: Gives a right result, or `OneOf` them. It also stands in for a wrong answer in later steps.
    right: Callable[..., Any] | None = None
    #: Says what is wrong with a result, or nothing. Without it, the result must be as expected.
    judge: Callable[[Outcome, Case], str] | None = None
    #: The arguments with a little taken out, in every way.
    smaller: Callable[..., Iterable[Arguments]] | None = None
    #: Makes arguments so long that going over them again for each item runs out of time.
    long: Callable[[Chance], Arguments] | None = None
    #: Describes any functions among the arguments. It is marked with `N_`.
    note: str = ""
    #: Shows how a failing case is worked, or names the slip behind its result.
    working: Callable[[Outcome, Case], str] | None = None

    def mark(self, function: Callable[..., Any]) -> Mark:
        try:
            if report := self._first_fault(function, awkward=False):
                return Mark(0, report)
            if report := self._first_fault(function, awkward=True) or self._slowness(function):
                return Mark(0.5, _("The ordinary cases pass, but not this one.") + "\n" + report)
        except guards.HandedOver as call:
            return Mark(0, _(HANDED_OVER).format(call=call))
        except Exception as error:  # a result so odd that it cannot be compared or shown
            message = _("What it returns is not in the form that this step describes. {error}")
            return Mark(0, message.format(error=f"{type(error).__name__}: {error}"[:300]))
        return Mark(1)

    def cases(self, awkward: bool) -> list[Case]:
        """Fresh for each DTLIB_LAB_SEED, and with the shortest first."""
        chance = Chance(ascii((os.environ.get("DTLIB_LAB_SEED", ""), self.name, awkward)))
        return sorted((self.draw(chance, awkward) for _case in range(CASES)), key=_size)

    def _first_fault(self, function: Callable[..., Any], awkward: bool) -> str:
        failures = self._failures(function, self.cases(awkward), awkward)
        first = next(failures, None)
        if first is None:
            return ""
        if self.smaller and not first.is_endless:
            some = chain([first], islice(failures, SHRUNK - 1))
            shrunk = (self._shrink(function, one, awkward) for one in some)
            first = min(shrunk, key=lambda one: _size(one.case))
        return "\n".join([self._report(first), *([_(self.note)] if self.note else [])])

    def _failures(
        self, function: Callable[..., Any], cases: Iterable[Case], awkward: bool
    ) -> Iterator["_Failure"]:
        for case in cases:
            outcome = _attempt(function, case.arguments)
            if self.right and not self.judge:
                case = case._replace(expected=self.right(*case.arguments))
            is_right = not outcome.error and self._is_right(outcome, case)
            if not is_right or (awkward and _has_changed(case.arguments, outcome.arguments)):
                yield (found := _Failure(case, outcome, only_changes=is_right))
                if found.is_endless:  # each further try would be another long wait
                    return

    def _is_right(self, outcome: Outcome, case: Case) -> bool:
        if self.judge:
            return not self.judge(outcome, case)
        return same(outcome.result, case.expected, TOLERANCE, typed=False)

    def _shrink(self, function: Callable[..., Any], found: "_Failure", awkward: bool) -> "_Failure":
        while self.smaller and not found.is_endless:
            cases = map(Case, self.smaller(*found.case.arguments))
            if not (smaller := next(self._failures(function, cases, awkward), None)):
                break
            found = smaller
        return found

    def _report(self, found: "_Failure") -> str:
        case, outcome = found.case, found.outcome
        call = f"{self.name}({', '.join(map(_as_argument, case.arguments))})"
        if found.only_changes:
            advice = _("Your function changes what it was given. Work on a copy.")
            return f"{advice}\n{change(call, outcome)}"
        if outcome.error:
            return "\n".join([_breakdown(call, outcome), *prints(outcome.printed)])
        if not self.judge:
            working = self.working(outcome, case) if self.working else ""
            return f"{failure(call, outcome, case.expected)}\n{working}".strip()
        returns = _("{call} returns {got}.").format(call=call, got=brief(outcome.result))
        return "\n".join([returns, self.judge(outcome, case), *prints(outcome.printed)])

    def _slowness(self, function: Callable[..., Any]) -> str:
        arguments = self.long(Chance(0)) if self.long else ()
        if arguments and isinstance(_attempt(function, arguments).error, guards.TooLong):
            message = _(
                "On a list of {count:,} it was still running, so the check stopped it. Go through "
                "the list once, and not again for each of its items. A slice inside your loop, or "
                "a call there that takes the list, goes through it again."
            )
            return message.format(count=len(arguments[0]))
        return ""


def ignores_dice(outcome: Outcome, case: Case) -> str:
    """A complaint, if the function did not draw from the `Dice` that is its last argument."""
    if outcome.arguments[-1].getstate() != case.arguments[-1].getstate():
        return ""
    return _("Draw from the random that you are given, so that a seed gives the same result again.")


class _Failure(NamedTuple):
    case: Case
    outcome: Outcome
    only_changes: bool  # the result is right, but the arguments are spoilt

    @property
    def is_endless(self) -> bool:
        return isinstance(self.outcome.error, guards.TooLong)


def _attempt(function: Callable[..., Any], arguments: Arguments) -> Outcome:
    """Call the function on a copy of the arguments. Nothing that it prints gets out."""
    outcome = Outcome(deepcopy(arguments))
    with capturing() as printed:
        try:
            outcome.result = plain(guards.call(function, *outcome.arguments))
        except guards.HandedOver:
            raise
        except (Exception, SystemExit) as error:
            outcome.error, outcome.line = error, Watch(function).last_line(error)
    outcome.printed = printed.getvalue()
    return outcome


def _breakdown(call: str, outcome: Outcome) -> str:
    if isinstance(outcome.error, guards.TooLong):
        return _("{call} was still running, so the check stopped it.").format(call=call)
    lines = [_("{call} stops with {error}").format(call=call, error=outcome.fault[:300])]
    if outcome.line:
        number, text = outcome.line
        lines.append("    " + _("Line {number}: {text}").format(number=number, text=text[:300]))
    if isinstance(outcome.error, RecursionError):
        lines.append(_("The calls never end. Each call must come nearer to a base case."))
    return "\n".join(lines)


def _has_changed(before: Arguments, after: Arguments) -> bool:
    return any(
        not old.equals(new) if isinstance(old, pd.DataFrame) else as_code(old) != as_code(new)
        for old, new in zip(before, after, strict=True)
        if isinstance(old, list | dict | pd.DataFrame)
    )


def _as_argument(value: Any) -> str:
    return getattr(value, "__name__", "") or as_code(value)


def _size(case: Case) -> int:
    """How many cells there are to read."""

    def cells(value: Any) -> int:
        if isinstance(value, list | tuple | dict):
            return sum(map(cells, value.values() if isinstance(value, dict) else value))
        return value.size if isinstance(value, pd.DataFrame) else 1

    return cells(case.arguments)
