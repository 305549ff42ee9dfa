"""Lab 4: a random forest, with its out-of-bag error."""

from dataclasses import dataclass
from random import Random
from typing import Any

import pandas as pd
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.utils import resample

from dtlib.classroom.checking import Chance
from dtlib.classroom.checking.comparing import plain
from dtlib.classroom.checking.running import Outcome
from dtlib.classroom.labs.lab2 import draw_targets
from dtlib.classroom.labs.steps import Case, Dice, LabStep, ignores_dice
from dtlib.classroom.labs.trees import fair_answers
from dtlib.language import N_, _

_FEATURES = 6
_NODES = 12  # how often the check's learner calls pick


def _draw_count(chance: Chance, awkward: bool) -> Case:
    count = chance.randint(1, 3) if awkward else chance.choice([5, 8, 300])
    return Case((count, Dice(chance.random())))


def _bag(count: int, random: Random) -> tuple[list[int], list[int]]:
    drawn = resample(list(range(count)), random_state=random.getrandbits(32))
    return drawn, pd.RangeIndex(count).difference(drawn).tolist()


def _judge_bag(outcome: Outcome, case: Case) -> str:
    count = case.arguments[0]
    if not _is_pair(outcome.result) or not all(map(_is_positions, outcome.result)):
        return _("Return two lists of positions: those drawn, and those left out.")
    drawn, left_out = outcome.result
    return _bag_fault(drawn, left_out, count) or (ignores_dice(outcome, case) if count > 1 else "")


def _bag_fault(drawn: list[int], left_out: list[int], count: int) -> str:
    if len(drawn) != count or not set(drawn) <= set(range(count)):
        message = _("A sample must have {count} rows, each at a position from 0 to {last}.")
        return message.format(count=count, last=count - 1)
    if sorted(left_out) != (missed := sorted(set(range(count)) - set(drawn))):
        message = _("The positions left out of this sample are {missed}, not {got}.")
        return message.format(missed=missed[:20], got=list(left_out)[:20])
    if count >= 300 and not 0.24 < len(missed) / count < 0.5:  # seven standard deviations
        message = _("Drawing with replacement leaves out about 37% of the rows, not {share:.0%}.")
        return message.format(share=len(missed) / count)
    return ""


def _draw_few(chance: Chance, awkward: bool) -> Case:
    features = sorted(chance.sample(range(60), chance.choice([3, 5, 40])))
    few = len(features) + chance.randint(-1, 2) if awkward else len(features) // 2
    return Case((features, few, Dice(chance.random())))


def _few(features: Any, few: int, random: Random) -> list[int]:
    count, seed = min(few, len(features)), random.getrandbits(32)
    return resample(list(features), replace=False, n_samples=count, random_state=seed)


def _judge_few(outcome: Outcome, case: Case) -> str:
    features, few, _dice = case.arguments
    if fault := _few_fault(outcome.result, features, few):
        return fault
    if few == 20 and sorted(outcome.result) in (features[:few], features[-few:]):
        return _("These were not drawn at random.")
    return ignores_dice(outcome, case) if few < len(features) else ""


def _few_fault(drawn: Any, features: list[int], few: int) -> str:
    count = min(few, len(features))
    if _is_positions(drawn) and len(drawn) == len(set(drawn) & set(features)) == count:
        return ""
    message = _("The draw must be a list of {count} different features from {features}.")
    return message.format(count=count, features=features)


@dataclass
class _Grown:
    """A model that only remembers what it was grown from."""

    rows: list[list[int]]
    targets: list[int]
    draws: list[Any]

    def __repr__(self) -> str:
        return "model"


def learn(rows: Any, targets: Any, pick: Any) -> _Grown:
    draws = [pick(list(range(_FEATURES))) for _node in range(_NODES)]
    return _Grown(plain(list(map(list, rows))), plain(list(targets)), plain(draws))


def _draw_forest(chance: Chance, awkward: bool) -> Case:
    """Each row starts with its position. In an awkward table, targets repeat."""
    count = chance.randint(6, 9)
    rows = [[place, *chance.choices(range(3), k=_FEATURES - 1)] for place in range(count)]
    targets = chance.choices(range(2), k=count) if awkward else chance.sample(range(99), count)
    n_trees = chance.choice([1, 2, 7] if awkward else [2, 3, 7])
    return Case((learn, rows, targets, n_trees, chance.randint(1, 4), Dice(chance.random())))


def _judge_forest(outcome: Outcome, case: Case) -> str:
    forest, (_learn, rows, targets, n_trees, few, _dice) = outcome.result, case.arguments
    is_forest = isinstance(forest, list) and len(forest) == n_trees and all(map(_is_pair, forest))
    if not is_forest or not all(type(m) is _Grown and _is_positions(out) for m, out in forest):
        message = _("Return a list of {count} pairs: a model, and the positions that it never saw.")
        return message.format(count=n_trees)
    for model, left_out in forest:
        drawn = [rows.index(row) if row in rows else -1 for row in model.rows]
        if fault := _bag_fault(drawn, left_out, len(rows)):
            return _("One tree was given the rows {rows}.").format(rows=model.rows) + "\n" + fault
        if model.targets != [targets[place] for place in drawn]:
            return _("A tree's rows and targets do not match. Take both from the same draw.")
        if fault := max(_few_fault(one, list(range(_FEATURES)), few) for one in model.draws):
            return _("The pick that learn was given is wrong.") + "\n" + fault
        if len({frozenset(one) for one in model.draws}) == 1:
            return _("pick gives the same features each time. It must draw afresh at every call.")
    if n_trees == 7 and len({str(model.rows) for model, _out in forest}) == 1:
        return _("Every tree has the same rows. Draw a new bootstrap sample for each.")
    if n_trees == 7 and not any(left_out for _model, left_out in forest):
        return _("No tree left a row out. Draw the samples with replacement.")
    return ignores_dice(outcome, case)


@dataclass
class _Reader:
    """A model that answers with one feature of the row, so that a row spells out its votes."""

    feature: int

    def __call__(self, row: list[Any]) -> Any:
        return row[self.feature]

    def __repr__(self) -> str:
        return f"lambda row: row[{self.feature}]"


def _ballots(chance: Chance, awkward: bool) -> tuple[list[Any], list[list[Any]], list[list[Any]]]:
    """A forest, some rows, and each row's out-of-bag votes. Only awkward rows may have none."""
    count, n_trees = chance.randint(3, 5), chance.randint(3, 5)
    values: Any = chance.classes()[:3] if chance.random() < 0.5 else range(9)
    rows = [chance.choices(values, k=n_trees) for _row in range(count)]
    voters = [chance.sample(range(n_trees), chance.randint(1 - awkward, 3)) for _row in rows]
    forest = [(_Reader(t), [p for p in range(count) if t in voters[p]]) for t in range(n_trees)]
    return forest, rows, [[row[t] for t in trees] for row, trees in zip(rows, voters, strict=True)]


def _draw_vote(chance: Chance, awkward: bool) -> Case:
    forest, [row, *_rest], _votes = _ballots(chance, awkward)
    return Case((forest, row), fair_answers(row))


def _draw_out_of_bag(chance: Chance, awkward: bool) -> Case:
    forest, rows, votes = _ballots(chance, awkward)
    return Case((forest, rows), [fair_answers(one) if one else None for one in votes])


def _draw_answers(chance: Chance, awkward: bool) -> Case:
    count = chance.size(3)
    values: Any = chance.classes() if chance.random() < 0.5 else range(4)
    answers = chance.choices([*values, *[None] * awkward], k=count - 1) + [chance.choice(values)]
    return Case((chance.choices(values, k=count), answers))


def _error(targets: list[Any], answers: list[Any]) -> float:
    known = pd.DataFrame({"target": targets, "answer": answers}).dropna()
    loss = zero_one_loss if isinstance(targets[0], str) else mean_squared_error
    return float(loss(known["target"].tolist(), known["answer"].tolist()))


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _is_positions(value: Any) -> bool:
    return isinstance(value, list | tuple | set) and all(isinstance(one, int) for one in value)


STEPS = {
    "4.1": LabStep("draw_bag", 3, _draw_count, _bag, _judge_bag),
    "4.2": LabStep("draw_features", 2, _draw_few, _few, _judge_few),
    "4.3": LabStep(
        "plant_forest",
        5,
        _draw_forest,
        judge=_judge_forest,
        note=N_("The check's learn grows no tree. It notes its rows and targets, and calls pick."),
    ),
    "4.4": LabStep("combine", 2, draw_targets, fair_answers),
    "4.5": LabStep("forest_answer", 2, _draw_vote),
    "4.6": LabStep("out_of_bag_answers", 4, _draw_out_of_bag),
    "4.7": LabStep("error_of", 2, _draw_answers, _error),
}
