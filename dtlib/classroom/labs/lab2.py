"""Lab 2: a binary tree with thresholds, for classes and for numbers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any

from dtlib.classroom.checking import Chance, OneOf, highest
from dtlib.classroom.checking.running import Outcome
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.labs.steps import Case, LabStep
from dtlib.classroom.labs.trees import (
    Binary,
    cost,
    fair_answers,
    smaller_tables,
    with_fewer_rows,
)
from dtlib.language import N_, _

Rows = list[list[float]]

_LONG = 40_000


@dataclass
class _Costs:
    """Plays the student's `gini_costs` or `squared_costs`."""

    name: str

    def __call__(self, targets: Any) -> list[float]:
        return _running_costs(list(targets))

    def __repr__(self) -> str:
        return self.name


@dataclass
class _Pick:
    """Always picks the same features, and notes what it was offered."""

    features: list[int]
    offers: list[list[int]] = field(default_factory=list)

    def __call__(self, features: Any) -> list[int]:
        self.offers.append(sorted(features))
        return list(self.features)

    def __repr__(self) -> str:
        return f"lambda features: {self.features}"


def _running_costs(targets: list[Any]) -> list[float]:
    return [cost(targets[: end + 1]) for end in range(len(targets))]


def _table(chance: Chance, awkward: bool, classes: bool | None = None) -> tuple[Rows, list[Any]]:
    """In an ordinary table the target follows a weighted sum, so a mixed node can always gain.

    An awkward one has noise, repeated values, rows that clash, or targets like XOR.
    """
    classes = chance.random() < 0.5 if classes is None else classes
    count, width = min(chance.size(4), 16), chance.randint(2, 4)
    names: list[Any] = chance.classes()[:3] if classes else chance.sample(range(-5, 20), 5)
    if awkward and chance.random() < 0.15:
        corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
        return [[a, b] for a, b in corners], [names[a ^ b] for a, b in corners]
    if awkward:
        spans = [range(-1, chance.choice([0, 1, 2, 7])) for _feature in range(width)]
        rows: Rows = [[chance.choice(span) for span in spans] for _row in range(count)]
        return rows, chance.choices(names, k=count)
    columns = [chance.sample(range(40), count) for _feature in range(width)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    weights = [chance.choice([-3, -2, -1, 1, 2, 3]) for _feature in range(width)]
    sums = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in rows]
    if not classes:
        return rows, sums
    ranks = sorted(set(sums))
    return rows, [names[ranks.index(one) * len(names) // len(ranks)] for one in sums]


def _draw_labels(chance: Chance, awkward: bool) -> Case:
    return Case((chance.labels(chance.size(1 if awkward else 3)),))


def _draw_numbers(chance: Chance, awkward: bool) -> Case:
    return Case((chance.numbers(chance.size(1 if awkward else 3)),))


def _draw_cut(chance: Chance, awkward: bool) -> Case:
    rows, targets = _table(chance, awkward)
    costs = _Costs("gini_costs" if isinstance(targets[0], str) else "squared_costs")
    return Case(([row[0] for row in rows], targets, costs, _min_leaf(chance, awkward)))


def _min_leaf(chance: Chance, awkward: bool) -> int:
    return chance.choice([1, 1, 2, 3]) if awkward else 1


def _best_cuts(values: Any, targets: Any, costs: Any, min_leaf: int = 1) -> OneOf | None:
    rules = Binary([[value] for value in values], list(targets), min_leaf=min_leaf)
    merits = rules.merits(list(range(len(values))))
    return OneOf(*((-merits[best], best[1]) for best in highest(merits))) if merits else None


def _cut_table(_outcome: Outcome, case: Case) -> str:
    """The table with which the lab begins, for this case."""
    values, targets = map(list, zip(*sorted(zip(*case.arguments[:2], strict=True)), strict=True))
    lines = {
        _("Sorted values: {items}"): values,
        _("Their targets: {items}"): targets,
        _("Cost from the left end to here: {items}"): _running_costs(targets),
        _("Cost from here to the right end: {items}"): _running_costs(targets[::-1])[::-1],
    }
    return "\n".join("    " + line.format(items=brief(items)) for line, items in lines.items())


def _long_cut(chance: Chance) -> tuple[Any, ...]:
    def cheap_costs(targets: list[float]) -> list[float]:
        return [float(end) for end in range(len(targets))]

    return chance.sample(range(_LONG // 2), _LONG // 2), [1.0] * (_LONG // 2), cheap_costs, 1


def _draw_question(chance: Chance, awkward: bool) -> Case:
    rows, targets = _table(chance, awkward)
    features = list(range(len(rows[0])))
    if awkward:
        features = chance.sample(features, chance.randint(1, len(features)))
    case = Case((rows, targets, features, _min_leaf(chance, awkward)))
    return case if len(set(targets)) > 1 else _draw_question(chance, awkward)


def _best_questions(rows: Rows, targets: Any, features: Any, min_leaf: int = 1) -> OneOf | None:
    rules = Binary(rows, targets, min_leaf=min_leaf, allowed=list(features))
    merits = rules.merits(list(range(len(rows))))
    return highest(merits) if merits else None


def draw_targets(chance: Chance, awkward: bool) -> Case:
    """Classes or numbers. Only awkward classes tie, or look like numbers."""
    count = chance.size(1 if awkward else 3)
    if chance.random() < 0.5:
        return Case((chance.numbers(count),))
    labels = chance.choices(["1", "2", "3"], k=count) if awkward else chance.labels(count)
    if not awkward and len(fair_answers(labels)) > 1:
        labels.append(fair_answers(labels)[-1])
    return Case((labels,))


def _draw_growth(chance: Chance, awkward: bool, classes: bool) -> Case:
    depth = chance.choice([0, 1, 2, inf, inf, inf]) if awkward else inf
    return Case((*_table(chance, awkward, classes), depth, _min_leaf(chance, awkward)))


def _growth(classes: bool, points: int) -> LabStep:
    return LabStep(
        "grow_cart",
        points,
        partial(_draw_growth, classes=classes),
        judge=lambda outcome, case: Binary(*case.arguments).first_fault(outcome.result),
        smaller=smaller_tables,
    )


def _draw_picking(chance: Chance, awkward: bool) -> Case:
    rows, targets = _table(chance, awkward=False)
    width = len(rows[0])
    pick = _Pick(chance.sample(range(width), chance.randint(1, width - 1) if awkward else 1))
    return Case((rows, targets, 2 if awkward else inf, _min_leaf(chance, awkward), pick))


def _judge_picking(outcome: Outcome, case: Case) -> str:
    (rows, targets, max_depth, min_leaf, _pick), pick = case.arguments, outcome.arguments[-1]
    rules = Binary(rows, targets, max_depth, min_leaf, pick.features)
    if fault := rules.first_fault(outcome.result):
        return fault
    if len(pick.offers) < _questions(outcome.result):
        return _("Call pick afresh at every node that asks a question, and hand it down the tree.")
    if any(offer != list(range(len(rows[0]))) for offer in pick.offers):
        return _("At every node, give pick the list of all the features.")
    return ""


def _questions(tree: dict[str, Any]) -> int:
    return 1 + _questions(tree["left"]) + _questions(tree["right"]) if "feature" in tree else 0


def _draw_path(chance: Chance, awkward: bool) -> Case:
    """A row, and a tree built upwards from the leaf that it is to reach."""
    row, answers = chance.sample(range(20), 3), [n / 8 for n in chance.sample(range(-4, 9), 5)]
    tree: dict[str, Any] = {"answer": (expected := answers.pop())}
    for _level in range(chance.randint(1 - awkward, 4)):
        feature, gap = (
            chance.randrange(3),
            chance.choice([-2.5, -0.5, 0.5, 2.5] + [0] * 4 * awkward),
        )
        other = {"answer": answers.pop()}
        left, right = (tree, other) if gap >= 0 else (other, tree)
        tree = {"feature": feature, "threshold": row[feature] + gap, "left": left, "right": right}
    return Case((tree, row), expected)


def _sweep(name: str, draw: Callable[[Chance, bool], Case], long: Callable[..., Any]) -> LabStep:
    return LabStep(name, 2, draw, _running_costs, long=lambda chance: (long(chance, _LONG),))


STEPS = {
    "2.1": _sweep("gini_costs", _draw_labels, Chance.labels),
    "2.2": _sweep("squared_costs", _draw_numbers, Chance.numbers),
    "2.3": LabStep(
        "best_cut",
        4,
        _draw_cut,
        _best_cuts,
        long=_long_cut,
        working=_cut_table,
        note=N_("The check brings its own costs function, so the fault is not in step 2.1 or 2.2."),
    ),
    "2.4": LabStep("best_question", 2, _draw_question, _best_questions),
    "2.5": LabStep("leaf_answer", 1, draw_targets, fair_answers),
    "2.6": _growth(classes=True, points=3),
    "2.7": _growth(classes=False, points=2),
    "2.8": LabStep("grow_cart", 2, _draw_picking, judge=_judge_picking, smaller=with_fewer_rows),
    "2.9": LabStep("tree_answer", 2, _draw_path),
}
