"""Lab 1: ID3 and prediction, on plain lists."""

from math import inf
from typing import Any

import pandas as pd

from dtlib.classroom.checking import Chance, OneOf, highest
from dtlib.classroom.checking.running import Outcome
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.labs.steps import Case, LabStep
from dtlib.classroom.labs.trees import (
    Multiway,
    cost,
    fair_answers,
    mutual_information,
    smaller_tables,
)
from dtlib.language import _
from dtlib.textbook.entropy import entropy, probabilities
from dtlib.textbook.splitting import split

Rows = list[list[str]]

_VALUES = (
    ["red", "green", "blue", "grey"],
    ["big", "small"],
    ["hot", "mild", "cold"],
    ["north", "south", "east", "west"],
    ["yes", "no"],
    ["no", "yes"],
)


def _table(chance: Chance, awkward: bool) -> tuple[Rows, list[str]]:
    """Some ordinary tables are close calls, which chance alone would seldom make."""
    wants_close_call = not awkward and chance.random() < 0.2
    table = _any_table(chance, awkward)
    while wants_close_call and not _is_close_call(*table):
        table = _any_table(chance, awkward)
    return table


def _is_close_call(rows: Rows, labels: list[str]) -> bool:
    """Whether the Gini index would choose another feature than the gain does."""
    pairs, scores = list(zip(rows, labels, strict=True)), {}
    for feature in range(len(rows[0])):
        values = {row[feature] for row in rows}
        scores[feature] = -sum(cost([y for row, y in pairs if row[feature] == v]) for v in values)
    return not set(highest(scores)) & set(_best_features(rows, labels) or scores)


def _any_table(chance: Chance, awkward: bool) -> tuple[Rows, list[str]]:
    """In an ordinary table a sum of scores settles the label, so a mixed node can always gain.

    An awkward one has noise, rows that clash, features that never differ, or labels like XOR.
    """
    features = chance.sample(_VALUES, chance.randint(2, 4))
    classes, count = chance.classes()[:4], chance.size(4)
    kind = chance.choice(["noise", "noise", "alike", "xor"]) if awkward else "sum"
    if kind == "alike":
        features = [values[: chance.randint(1, 2)] for values in features]
    rows = [[chance.choice(values) for values in features] for _row in range(count)]
    if kind == "sum":
        score = {(c, v): chance.random() for c in classes for values in features for v in values}
        return rows, [max(classes, key=lambda c: sum(score[c, v] for v in row)) for row in rows]
    if kind == "xor":
        first, second = features[:2]
        corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
        rows = [[rows[0][-1], first[a], second[b]] for a, b in corners]
        return rows, [classes[a ^ b] for a, b in corners]
    return rows, chance.choices(classes, k=count)


def _draw_labels(chance: Chance, awkward: bool) -> Case:
    return Case((chance.labels(chance.randrange(3) if awkward else chance.size(3)),))


def _counts(labels: list[str]) -> dict[str, int]:
    shares = zip(dict.fromkeys(labels), probabilities(labels), strict=True)
    return {label: round(share * len(labels)) for label, share in shares}


def _draw_counts(chance: Chance, awkward: bool) -> Case:
    first, *rest = chance.classes()
    others = {label: chance.choice([0, 0, 7]) if awkward else chance.size() for label in rest}
    return Case(({first: chance.size()} | others,))


def _draw_feature(chance: Chance, awkward: bool) -> Case:
    rows, labels = _table(chance, awkward)
    return Case((rows, labels, chance.randrange(len(rows[0]))))


def _groups(rows: Rows, labels: list[str], feature: int) -> dict[str, tuple[Rows, list[str]]]:
    parts = split(pd.DataFrame({"value": [row[feature] for row in rows]}), "value")
    return {
        value: ([rows[place] for place in part.index], [labels[place] for place in part.index])
        for value, part in parts.items()
    }


def _draw_mixed(chance: Chance, awkward: bool) -> Case:
    rows, labels = _table(chance, awkward)
    if awkward and chance.random() < 0.1:
        rows = [list(rows[0]) for _row in rows]
    return Case((rows, labels)) if len(set(labels)) > 1 else _draw_mixed(chance, awkward)


def _best_features(rows: Rows, labels: list[str]) -> OneOf | None:
    merits = Multiway(rows, labels).merits(list(range(len(rows))))
    return highest(merits) if merits else None


def _gains(_outcome: Outcome, case: Case) -> str:
    rows, labels = case.arguments
    gains = Multiway(rows, labels).merits(list(range(len(rows))))
    if not gains:
        return _("These rows differ in no feature.")
    message = _("The features in which the rows differ have these gains: {gains}.")
    return message.format(gains=brief({feature: abs(gain) for feature, gain in gains.items()}))


def _draw_growth(chance: Chance, awkward: bool) -> Case:
    table = _table(chance, awkward)
    return Case((*table, chance.choice([0, 1, 2, inf, inf, inf]) if awkward else inf))


def _draw_path(chance: Chance, awkward: bool) -> Case:
    """A row, and a tree built upwards from the node at which that row is to stop."""
    features = chance.sample(_VALUES, 4)
    row = [chance.choice(values) for values in features]
    answers = chance.sample("ABCDEFGHJKLMNPQRSTUVWXYZ", 24)
    tree: dict[str, Any] = {"answer": (expected := answers.pop())}
    for level, feature in enumerate(chance.sample(range(4), chance.randint(1 - awkward, 3))):
        branches = {value: {"answer": answers.pop()} for value in features[feature]}
        if awkward and level == 0:
            del branches[row[feature]]
            answer = expected
        else:
            branches[row[feature]], answer = tree, answers.pop()
        tree = {"answer": answer, "feature": feature, "branches": branches}
    return Case((tree, row), expected)


STEPS = {
    "1.1": LabStep("count_labels", 1, _draw_labels, _counts),
    "1.2": LabStep(
        "bits",
        2,
        _draw_counts,
        lambda counts: entropy([label for label in counts for _copy in range(counts[label])]),
    ),
    "1.3": LabStep("group_rows", 2, _draw_feature, _groups),
    "1.4": LabStep(
        "gain",
        3,
        _draw_feature,
        lambda rows, labels, feature: mutual_information([row[feature] for row in rows], labels),
    ),
    "1.5": LabStep("choose_feature", 3, _draw_mixed, _best_features, working=_gains),
    "1.6": LabStep(
        "make_leaf",
        1,
        lambda chance, awkward: Case((chance.labels(chance.size(1 if awkward else 5)),)),
        lambda labels: OneOf(*({"answer": answer} for answer in fair_answers(labels))),
    ),
    "1.7": LabStep(
        "grow_tree",
        5,
        _draw_growth,
        judge=lambda outcome, case: Multiway(*case.arguments).first_fault(outcome.result),
        smaller=smaller_tables,
    ),
    "1.8": LabStep("classify", 3, _draw_path),
}
