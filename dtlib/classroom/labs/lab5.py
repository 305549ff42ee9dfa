"""Lab 5: gradient boosting, with early stopping.

The check's learner follows a script, so the totals after each round are known beforehand.
"""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean
from types import SimpleNamespace
from typing import Any

import numpy as np

from dtlib.classroom.checking import Chance, same
from dtlib.classroom.checking.running import Outcome
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.exercises import lesson_15
from dtlib.classroom.labs.steps import TOLERANCE, Case, LabStep
from dtlib.language import N_, _
from dtlib.textbook.boosting import add_up, half_squared_error, log_loss, negative_gradient

_SCRIPTED = N_(
    "The check's learn ignores what it is given, and returns the models listed, one at each call. "
    "Its loss is the mean of (y - f)², whose pushes are 2 (y - f)."
)


def _measured(loss: Any, targets: Any, totals: Any) -> tuple[float, list[float]]:
    """The mean loss, and the negative gradients as lesson 15 measures them."""
    pairs = list(zip(targets, totals, strict=True))
    pushes = [round(negative_gradient(loss, *pair), 6) for pair in pairs]  # less the nudge's noise
    return fmean(loss(*pair) for pair in pairs), pushes


def loss(targets: Any, totals: Any) -> tuple[float, list[float]]:
    """Neither of the student's losses, so code that ignores this argument is found out."""
    return _measured(lambda y, f: 2 * half_squared_error(y, f), targets, totals)


def _tame_log_loss(y: int, f: float) -> float:
    """Beyond 15 each way, the log loss is a straight line to within a millionth."""
    near = max(-15.0, min(15.0, f))
    return log_loss(y, near) + (abs(f - near) if (f > 0) != (y == 1) else 0)


def _draw_numbers(chance: Chance, awkward: bool) -> Case:
    count, values = chance.size(2 - awkward), range(-20 * awkward, 20)
    return Case(
        (chance.choices(values, k=count), [chance.choice(values) / 2 for _r in range(count)])
    )


def _draw_odds(chance: Chance, awkward: bool) -> Case:
    count, totals = chance.size(2), [-3, -1.5, -1, 0.5, 1, 2.5] + [-800, -40, 0, 40, 800] * awkward
    return Case((chance.choices([0, 1], k=count), chance.choices(totals, k=count)))


@dataclass
class _Slope:
    """A model that answers with a multiple of feature 0."""

    times: float

    def __call__(self, row: list[float]) -> float:
        return self.times * row[0]

    def __repr__(self) -> str:
        return f"lambda row: {self.times:g} * row[0]"


@dataclass
class _Script:
    """A learner that returns these models in turn, and notes what it was asked to learn."""

    models: list[_Slope]
    asked: list[tuple[Any, Any]] = field(default_factory=list)

    def __call__(self, rows: Any, targets: Any) -> _Slope:
        self.asked.append((list(rows), list(targets)))
        return next(iter(self.models[len(self.asked) - 1 :]), _Slope(0))

    def __repr__(self) -> str:
        return "learn"


def _rows(chance: Chance) -> list[list[int]]:
    return [[x] for x in chance.sample(range(1, 9), chance.randint(2, 4))]


def _rate(chance: Chance) -> float:
    return chance.choice([0.5, 0.25, 0.125])  # exact in binary, so that a tie is a tie


def _slopes(chance: Chance, count: int) -> list[_Slope]:
    return [_Slope(times) for times in chance.sample([-4, -3, -2, 2, 3, 4, 5, 6], count)]


def _draw_addition(chance: Chance, awkward: bool) -> Case:
    rows = _rows(chance)
    totals = chance.choices(range(-9 * awkward, 9), k=len(rows))
    return Case((totals, *_slopes(chance, 1), rows, _rate(chance)))


def _added(totals: Any, model: Any, rows: Any, rate: float) -> list[float]:
    tree = SimpleNamespace(predict=lambda rows: np.array(list(map(model, rows))))
    return (add_up([tree], rows, rate) + totals).tolist()


def _draw_total(chance: Chance, awkward: bool) -> Case:
    models = _slopes(chance, chance.randint(0, 1) if awkward else chance.randint(2, 4))
    start, rate, [row, *_rest] = chance.randint(1, 9), _rate(chance), _rows(chance)
    return Case((start, models, rate, row), start + rate * row[0] * sum(m.times for m in models))


def _draw_boosting(chance: Chance, awkward: bool) -> Case:
    rows, n_trees = _rows(chance), chance.randint(0, 3) if awkward else chance.randint(2, 4)
    script, targets = _Script(_slopes(chance, n_trees)), chance.sample(range(20), len(rows))
    return Case((script, loss, rows, targets, chance.randint(1, 9), _rate(chance), n_trees))


def _judge_boosting(outcome: Outcome, case: Case) -> str:
    script, (_learn, _loss, rows, targets, start, rate, _n) = outcome.arguments[0], case.arguments
    fault = _rounds_fault(script, len(script.models), rows, targets, start, rate)
    if not fault and outcome.result != script.models:
        fault = _("Return the list of the models, in the order in which they were learned.")
    return fault and f"{fault}\n{_listed(script)}"


def _rounds_fault(
    script: _Script, rounds: int, rows: Any, targets: Any, start: float, rate: float
) -> str:
    """The first round in which the learner was asked to learn the wrong thing."""
    sums = accumulate((model.times for model in script.models), initial=0)
    for number, (asked, so_far) in enumerate(zip(script.asked[:rounds], sums, strict=False), 1):
        totals = [start + rate * so_far * x for [x] in rows]
        pushes = loss(targets, totals)[1]
        if not same(asked, (rows, pushes), TOLERANCE):
            return _(
                "In round {number} the totals are {totals}, so learn should get the training rows "
                "and the pushes {pushes}. It got {got}."
            ).format(number=number, totals=brief(totals), pushes=brief(pushes), got=brief(asked))
    if len(script.asked) != rounds:
        message = _("The number of calls of learn should be {rounds}, but it was {calls}.")
        return message.format(rounds=rounds, calls=len(script.asked))
    return ""


def _listed(script: _Script) -> str:
    return _("The models: {models}").format(models=script.models)


def _draw_curve(chance: Chance, awkward: bool) -> tuple[list[int], int, int, int]:
    """A bumpy curve, a patience, where the best point is, and where the search for it ends.

    Each new low comes just in time, and the last is followed by a lower one that comes too late.
    An awkward curve may be at its best at the start, and may come back to its best.
    """
    patience, curve = chance.randint(2 - awkward, 3), [40]

    def wander(length: int) -> list[int]:
        rises = chance.choices([0, 0, 2] if awkward else [1, 2, 3], k=length)
        return [min(curve) + rise for rise in rises]

    for _low in range(chance.randint(1 - awkward, 3)):
        curve += [*wander(chance.randrange(patience)), min(curve) - chance.randint(1, 5)]
    best = len(curve) - 1
    return [*curve, *wander(patience), 1], patience, best, best + patience


def _draw_patience(chance: Chance, awkward: bool) -> Case:
    curve, patience, best, end = _draw_curve(chance, awkward)
    seen = chance.choice([end, end - 1, chance.randint(best, end)])
    overdue = [50] * chance.randrange(2) if awkward else []
    return Case(([point / 100 for point in curve[: seen + 1] + overdue], patience))


def _is_stale(losses: list[float], patience: int) -> bool:
    trees_to_keep: Any = lesson_15.EXERCISES["15.2"]
    return len(losses) - min(trees_to_keep.right(losses, len(losses))) > patience


def _draw_stopping(chance: Chance, awkward: bool) -> Case:
    """The validation rows miss by each point of the curve in turn, times their feature."""
    curve, patience, best, end = _draw_curve(chance, awkward)
    most = chance.randint(best, end + 1) if awkward else end + 5
    start, rate, rows, others = chance.randint(1, 9), _rate(chance), _rows(chance), _rows(chance)
    script = _Script([_Slope((a - b) / rate) for a, b in pairwise(curve)])
    training = rows, chance.sample(range(20), len(rows))
    validation = others, [start + curve[0] * x for [x] in others]
    losses = [fmean((point * x) ** 2 for [x] in others) for point in curve[: min(end, most) + 1]]
    return Case((script, loss, training, validation, start, rate, patience, most), (best, losses))


def _judge_stopping(outcome: Outcome, case: Case) -> str:
    script, (best, losses), result = outcome.arguments[0], case.expected, outcome.result
    training, _validation, start, rate = case.arguments[2:6]
    if not (isinstance(result, list | tuple) and len(result) == 2):
        return _("Return a pair: the models to keep, and the validation losses.")
    fault = _rounds_fault(script, len(losses) - 1, training[0], training[1], start, rate)
    if fault or not same(result[1], losses, TOLERANCE):
        right = _("The validation losses, from before the first model, should be {losses}.")
        fault = f"{fault}\n{right.format(losses=brief(losses))}".strip()
    elif result[0] != script.models[:best]:
        message = _("The loss is first at its lowest at position {best}, so keep that many models.")
        fault = message.format(best=best)
    return fault and f"{fault}\n{_listed(script)}"


STEPS = {
    "5.1": LabStep(
        "squared", 2, _draw_numbers, lambda *given: _measured(half_squared_error, *given)
    ),
    "5.2": LabStep("logistic", 3, _draw_odds, lambda *given: _measured(_tame_log_loss, *given)),
    "5.3": LabStep("add_model", 2, _draw_addition, _added),
    "5.4": LabStep("boost_rounds", 4, _draw_boosting, judge=_judge_boosting, note=_SCRIPTED),
    "5.5": LabStep("total_for", 2, _draw_total),
    "5.6": LabStep("is_stale", 2, _draw_patience, _is_stale),
    "5.7": LabStep("boost_early", 5, _draw_stopping, judge=_judge_stopping, note=_SCRIPTED),
}
