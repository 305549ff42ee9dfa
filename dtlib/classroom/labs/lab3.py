"""Lab 3: cross-validation, and a choice of depth by it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.model_selection import cross_val_predict

from dtlib.classroom.checking import Chance, same
from dtlib.classroom.checking.running import Outcome
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.exercises import lesson_12
from dtlib.classroom.labs.steps import TOLERANCE, Case, Dice, LabStep, ignores_dice
from dtlib.language import N_, _
from dtlib.textbook.regression import variance

Folds = list[list[int]]


def _draw_deal(chance: Chance, awkward: bool) -> Case:
    n_folds = chance.randint(2, 5)
    count = n_folds * chance.size(2) + (chance.randrange(1, n_folds) if awkward else 0)
    return Case((count, n_folds, Dice(chance.random())))


def _draw_even_deal(chance: Chance, awkward: bool) -> Case:
    n_folds = chance.randint(2, 4)
    sizes = {c: chance.size() * (1 if awkward else n_folds) for c in chance.classes()[:3]}
    labels = [label for label, size in sizes.items() for _copy in range(size)]
    labels += [next(iter(sizes))] * n_folds
    chance.shuffle(labels)
    return Case((labels, n_folds, Dice(chance.random())))


def _judge_deal(outcome: Outcome, case: Case) -> str:
    given, n_folds, _dice = case.arguments
    labels = [""] * given if isinstance(given, int) else given
    folds = outcome.result
    is_list = isinstance(folds, list | tuple) and all(isinstance(f, list | tuple) for f in folds)
    if not is_list or len(folds) != n_folds:
        return _("Return a list of {count} lists, one for each fold.").format(count=n_folds)
    dealt = [place for fold in folds for place in fold]
    if not all(isinstance(p, int) for p in dealt) or sorted(dealt) != list(range(len(labels))):
        return _("Each position from 0 to {last} must be in exactly one fold.").format(
            last=len(labels) - 1
        )
    if _spread(list(map(len, folds))) > 1:
        message = _("The folds' sizes are {sizes}. They may differ by at most one.")
        return message.format(sizes=list(map(len, folds)))
    for label, size in Counter(labels).items():
        places = [place for place, other in enumerate(labels) if other == label]
        shares = [sorted(places.index(p) for p in fold if labels[p] == label) for fold in folds]
        if _spread(list(map(len, shares))) > 1:
            message = _("The folds hold {sizes} rows of {label!r}. They may differ by at most one.")
            return message.format(sizes=list(map(len, shares)), label=label)
        if size >= 40 and all(len({b - a for a, b in pairwise(one)}) == 1 for one in shares):
            return _("The rows were dealt in the table's order. Shuffle them first.")
    return ignores_dice(outcome, case)


def _spread(sizes: list[int]) -> int:
    return max(sizes) - min(sizes)


def _folds(chance: Chance, awkward: bool) -> tuple[int, Folds]:
    """A number of rows, and their folds. Awkward folds differ in size, and are in no order."""
    n_folds = chance.randint(2, 4)
    count = n_folds * chance.randint(2, 3) + awkward * chance.randrange(n_folds)
    order = chance.sample(range(count), count)
    folds = [order[start::n_folds] for start in range(n_folds)]
    return count, folds if awkward else list(map(sorted, folds))


def learn(rows: Any, targets: Any) -> Any:
    """A learner whose answer shows which rows it was given, and with which targets."""
    total = sum(row[0] * target for row, target in zip(rows, targets, strict=True))
    return lambda row: total + row[0]


def _draw_held_out(chance: Chance, awkward: bool) -> Case:
    count, folds = _folds(chance, awkward)
    rows = [[x] for x in (chance.choices if awkward else chance.sample)(range(1, 20), k=count)]
    return Case((learn, rows, chance.choices(range(1, 9), k=count), folds))


class _Learner(BaseEstimator):
    """A lab's learner, for scikit-learn to cross-validate. Its rows are positions in the table."""

    def __init__(self, learn_at: Any = None) -> None:
        self.learn_at = learn_at

    def fit(self, places: list[int], _targets: Any = None) -> "_Learner":
        self.answer_ = self.learn_at(places)
        return self

    def predict(self, places: list[int]) -> list[Any]:
        return list(map(self.answer_, places))


def _held_out(learn: Any, rows: Any, targets: Any, folds: Folds) -> list[Any]:
    def learn_at(places: list[int]) -> Any:
        model = learn([rows[place] for place in places], [targets[place] for place in places])
        return lambda place: model(rows[place])

    places = list(range(len(rows)))
    splits = [(sorted(set(places) - set(fold)), fold) for fold in folds]
    return cross_val_predict(_Learner(learn_at), places, cv=splits).tolist()


def _held_out_slip(outcome: Outcome, case: Case) -> str:
    learn, rows, targets, folds = case.arguments
    slips = {
        _("These models saw every row. Give learn only the rows outside the fold."): list(
            map(learn(rows, targets), rows)
        ),
        _("These are in the folds' order. Put each answer at its row's position."): [
            case.expected[place] for fold in folds for place in fold
        ],
    }
    return next((slip for slip, its in slips.items() if same(outcome.result, its, TOLERANCE)), "")


def _draw_errors(chance: Chance, awkward: bool) -> Case:
    count, folds = _folds(chance, awkward)
    values: Any = chance.classes() if chance.random() < 0.5 else range(-3, 9)
    return Case((chance.choices(values, k=count), chance.choices(values, k=count), folds))


def _errors(targets: list[Any], predictions: list[Any], folds: Folds) -> list[float]:
    loss = zero_one_loss if isinstance(targets[0], str) else mean_squared_error
    return [float(loss([targets[p] for p in f], [predictions[p] for p in f])) for f in folds]


def _draw_scores(chance: Chance, awkward: bool) -> Case:
    count = chance.choice([2, 3, 10]) if awkward else 5
    return Case(([chance.randint(10, 40) / 100 for _fold in range(count)],))


def _summary(errors: list[float]) -> tuple[float, float]:
    return fmean(errors), sqrt(variance(errors) / (len(errors) - 1))


def _depths(chance: Chance, awkward: bool) -> list[int]:
    depths = chance.sample(range(1, 10), chance.randint(3, 5))
    return depths if awkward else sorted(depths)


def _draw_curve(chance: Chance, awkward: bool) -> Case:
    levels = {depth: chance.randint(20, 30) - depth for depth in _depths(chance, awkward)}
    errors = {
        d: [(at + chance.randint(0, 14)) / 100 for _f in range(3)] for d, at in levels.items()
    }
    if awkward and chance.random() < 0.2:  # with no margin, the best lie exactly on the limit
        level = chance.choice([0.0, 0.0625])  # exact in binary, and below all the others
        return Case((errors | {depth: [level] * 3 for depth in chance.sample(list(errors), 2)},))
    return Case((errors,)) if _is_clear(errors) else _draw_curve(chance, awkward)


def _is_clear(errors: dict[int, list[float]]) -> bool:
    """Whether the choice rests on no tie, and on no rounding error."""
    (lowest, slack), *others = sorted(map(_summary, errors.values()))
    return slack > 1e-6 and all(min(m - lowest, abs(m - lowest - slack)) > 1e-6 for m, _s in others)


def _chosen_depth(errors: dict[int, list[float]]) -> int:
    summaries = list(map(_summary, errors.values()))
    fewest_leaves: Any = lesson_12.EXERCISES["12.2"]
    return fewest_leaves.right(list(errors), [-mean for mean, _s in summaries], min(summaries)[1])


def _limit(_outcome: Outcome, case: Case) -> str:
    summaries = {depth: _summary(errors) for depth, errors in case.arguments[0].items()}
    means = {depth: mean for depth, (mean, _margin) in summaries.items()}
    lowest, margin = map(brief, min(summaries.values()))
    message = _("The means are {means}, and the limit is {lowest} + {margin}.")
    return message.format(means=brief(means), lowest=lowest, margin=margin)


@dataclass
class _Memory:
    """A model that is right on its own rows. On a new row it is off by `miss` times feature 1."""

    known: list[tuple[list[int], int]]
    depth: int
    miss: int

    def __call__(self, row: list[int]) -> int:
        return 10 * row[0] + (0 if (row, 10 * row[0]) in self.known else self.miss * row[1])

    def __repr__(self) -> str:
        return "model"


@dataclass
class _Memoriser:
    misses: dict[int, int]

    def __call__(self, rows: Any, targets: Any, max_depth: int) -> _Memory:
        known = list(zip(map(list, rows), targets, strict=True))
        return _Memory(known, max_depth, self.misses[max_depth])

    def __repr__(self) -> str:
        return "learn"


def _draw_tuning(chance: Chance, awkward: bool) -> Case:
    count, folds = _folds(chance, awkward)
    rows = [[place, chance.randint(1, 4)] for place in range(count)]
    misses = {depth: chance.randint(20, 28) - depth for depth in _depths(chance, awkward)}
    sizes = [fmean(rows[place][1] ** 2 for place in fold) for fold in folds]
    errors = {depth: [miss**2 * size for size in sizes] for depth, miss in misses.items()}
    if not _is_clear(errors):
        return _draw_tuning(chance, awkward)
    targets = [10 * place for place in range(count)]
    return Case((_Memoriser(misses), list(misses), rows, targets, folds), errors)


def _judge_tuning(outcome: Outcome, case: Case) -> str:
    result, (_learn, _tried, rows, targets, _dealt) = outcome.result, case.arguments
    if not (isinstance(result, list | tuple) and len(result) == 2 and type(result[1]) is _Memory):
        return _("Return a pair: the depth, and a model that learn returned.")
    depth, model = result
    if depth != (best := _chosen_depth(case.expected)):
        errors = {d: [round(error, 1) for error in folds] for d, folds in case.expected.items()}
        message = _("With the check's learner the folds' errors are {errors}, so choose {depth}.")
        return message.format(errors=errors, depth=best)
    if model.depth != depth or sorted(model.known) != list(zip(rows, targets, strict=True)):
        return _("The depth is right. Now learn a last model at that depth, from all the rows.")
    return ""


STEPS = {
    "3.1": LabStep("deal", 3, _draw_deal, judge=_judge_deal),
    "3.2": LabStep("deal_evenly", 3, _draw_even_deal, judge=_judge_deal),
    "3.3": LabStep(
        "held_out_answers",
        4,
        _draw_held_out,
        _held_out,
        working=_held_out_slip,
        note=N_(
            "The check's learn adds up row[0] * target over the rows that it is given. Its model "
            "answers that sum plus the new row's row[0]."
        ),
    ),
    "3.4": LabStep("fold_errors", 2, _draw_errors, _errors),
    "3.5": LabStep("mean_and_margin", 2, _draw_scores, _summary),
    "3.6": LabStep("choose_depth", 3, _draw_curve, _chosen_depth, working=_limit),
    "3.7": LabStep("tune", 3, _draw_tuning, judge=_judge_tuning),
}
