"""Find the first node at which a student's tree parts from every right one.

The student's own tree is followed, and each node is judged on the rows that reach it. So any way
of breaking a tie passes.
"""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import inf
from numbers import Real
from statistics import fmean
from textwrap import indent
from typing import Any

import pandas as pd

from dtlib.classroom.checking.comparing import OneOf, highest, same
from dtlib.classroom.checking.showing import brief
from dtlib.classroom.labs.steps import TOLERANCE, Arguments
from dtlib.language import _
from dtlib.learners.cart import cart
from dtlib.learners.id3 import id3
from dtlib.textbook.cart import gini
from dtlib.textbook.entropy import entropy
from dtlib.textbook.regression import squared_error
from dtlib.textbook.thresholds import midpoints
from dtlib.tree import Tree

Places = list[int]  # the positions of the rows that reach a node


def fair_answers(targets: list[Any]) -> OneOf:
    """What a leaf may say: any commonest class, or the mean."""
    return highest(Counter(targets)) if isinstance(targets[0], str) else OneOf(fmean(targets))


def mutual_information(column: list[Any], labels: list[str]) -> float:
    return entropy(column) + entropy(labels) - entropy(list(zip(column, labels, strict=True)))


def cost(targets: list[Any]) -> float:
    return len(targets) * gini(targets) if isinstance(targets[0], str) else squared_error(targets)


@dataclass
class Rules(ABC):
    """What a kind of tree must do on one table."""

    rows: list[list[Any]]
    targets: list[Any]
    max_depth: float = inf
    min_leaf: int = 1
    allowed: list[int] | None = None  # the features that may be asked about, if not all

    @abstractmethod
    def merits(self, places: Places) -> dict[Any, float]:
        """Each question that may be asked of these rows, and how good it is."""

    @abstractmethod
    def question(self, node: dict[Any, Any]) -> Any:
        """The question that a node asks."""

    @abstractmethod
    def wording(self, question: Any) -> str: ...

    @abstractmethod
    def branches(self, node: Any, question: Any, places: Places) -> dict[str, tuple[Any, Places]]:
        """By the words for each branch, the node at its end and the rows that take it."""

    @abstractmethod
    def misshapen(self, node: Any, places: Places) -> str:
        """What the node lacks, if anything."""

    @abstractmethod
    def stump(self, table: pd.DataFrame) -> Tree:
        """The library's tree of one question."""

    @property
    def features(self) -> list[int]:
        return sorted(self.allowed or range(len(self.rows[0])))

    def first_fault(self, tree: Any) -> str:
        """The wrong node nearest the root, with its rows and the working there, or nothing."""
        waiting: deque[tuple[Any, Places, list[str]]] = deque()
        waiting.append((tree, list(range(len(self.rows))), []))
        while waiting:
            node, places, path = waiting.popleft()
            if fault := self.misshapen(node, places) or self._misjudged(node, places, len(path)):
                where = " → ".join([_("the root"), *path])
                heading = _("The first wrong node is at: {where}. These rows reach it:")
                table = indent(self._listing(places), "    ")
                return "\n".join([heading.format(where=where), table, fault])
            if "feature" in node:
                below = self.branches(node, self.question(node), places)
                waiting += [(*branch, [*path, words]) for words, branch in below.items()]
        return ""

    def _misjudged(self, node: dict[Any, Any], places: Places, depth: int) -> str:
        targets, merits = [self.targets[place] for place in places], self.merits(places)
        stops = {
            _("It should be a leaf, since these rows all have one target."): len(set(targets)) == 1,
            _("It should be a leaf, since it is as deep as max_depth allows."): (
                depth >= self.max_depth
            ),
            _("It should be a leaf, since no question may part these rows."): not merits,
        }
        stop = next((reason for reason, holds in stops.items() if holds), "")
        if stop and "feature" in node:
            return stop
        if not stop:
            best = highest(merits)
            if "feature" not in node:
                did = _("Yours is a leaf.")
            elif not same(self.question(node), best, 1e-9, typed=False):
                did = _("Yours asks about {asked}.").format(asked=self.wording(self.question(node)))
            else:
                did = ""
            if did:
                should = _("It should ask about {best}. Here is the working:")
                choice = _(" or ").join(map(self.wording, best))
                return "\n".join([did, should.format(best=choice), self._working(places)])
        answers = fair_answers(targets)
        if "answer" in node and not same(node["answer"], answers, TOLERANCE, typed=False):
            return _("Its answer is {got}, but these rows give {expected}.").format(
                got=brief(node["answer"]), expected=_(" or ").join(map(brief, answers))
            )
        return ""

    def _table(self, places: Places) -> pd.DataFrame:
        columns = {_name(f): [self.rows[place][f] for place in places] for f in self.features}
        return pd.DataFrame(columns | {_("target"): [self.targets[p] for p in places]}, places)

    def _listing(self, places: Places) -> str:
        return "\n".join(f"{brief(self.rows[p])} → {brief(self.targets[p])}" for p in places)

    def _working(self, places: Places) -> str:
        from dtlib.classroom.explanation import Explanation, explain

        table = self._table(places)
        _title, *blocks = explain(self.stump(table), table, node=0).blocks
        return "\n" + indent(str(Explanation(blocks)), "    ")


class Multiway(Rules):
    """Lab 1's tree, in which a question is a feature, with a branch for each of its values."""

    def merits(self, places: Places) -> dict[Any, float]:
        labels = [self.targets[place] for place in places]
        columns = {f: [self.rows[place][f] for place in places] for f in self.features}
        return {f: mutual_information(c, labels) for f, c in columns.items() if len(set(c)) > 1}

    def question(self, node: dict[Any, Any]) -> Any:
        return node["feature"]

    def wording(self, question: Any) -> str:
        return _name(question)

    def branches(self, node: Any, question: Any, places: Places) -> dict[str, tuple[Any, Places]]:
        return {
            f"{_name(question)} = {value!r}": (
                child,
                [place for place in places if self.rows[place][question] == value],
            )
            for value, child in node["branches"].items()
        }

    def misshapen(self, node: Any, places: Places) -> str:
        is_node = isinstance(node, dict) and "answer" in node
        if is_node and "feature" not in node and "branches" not in node:
            return ""
        if not (is_node and _has_feature(node, self) and isinstance(node.get("branches"), dict)):
            return _(
                'A node is a dict with "answer". If it asks a question, it also has "feature", a '
                'position in a row, and "branches", a dict. This one is {node}.'
            ).format(node=brief(node))
        values = sorted({self.rows[place][node["feature"]] for place in places})
        if set(node["branches"]) != set(values):
            message = _("It asks about {asked}, so its branches should be {expected}, not {got}.")
            got = brief(list(node["branches"]))
            return message.format(asked=_name(node["feature"]), expected=brief(values), got=got)
        return ""

    def stump(self, table: pd.DataFrame) -> Tree:
        return id3(table, max_depth=1)


class Binary(Rules):
    """Lab 2's tree, in which a question is a feature and a threshold."""

    def merits(self, places: Places) -> dict[Any, float]:
        sides = {
            (feature, threshold): self._sides(places, feature, threshold)
            for feature in self.features
            for threshold in midpoints([self.rows[place][feature] for place in places])
        }
        return {
            question: -sum(cost([self.targets[place] for place in side]) for side in both)
            for question, both in sides.items()
            if min(map(len, both)) >= self.min_leaf
        }

    def _sides(self, places: Places, feature: int, threshold: float) -> tuple[Places, Places]:
        left = [place for place in places if self.rows[place][feature] <= threshold]
        return left, [place for place in places if place not in left]

    def question(self, node: dict[Any, Any]) -> Any:
        return node["feature"], node["threshold"]

    def wording(self, question: Any) -> str:
        return f"{_name(question[0])} <= {brief(question[1])}"

    def branches(self, node: Any, question: Any, places: Places) -> dict[str, tuple[Any, Places]]:
        left, right = self._sides(places, *question)
        words = self.wording(question)
        return {words: (node["left"], left), words.replace("<=", ">"): (node["right"], right)}

    def misshapen(self, node: Any, places: Places) -> str:
        """No node has keys of both kinds, so any key can tell a leaf from a question."""
        if isinstance(node, dict):
            if "answer" in node:
                extra = [key for key in ("feature", "threshold", "left", "right") if key in node]
                message = _('In this tree only a leaf has an "answer", and a leaf has no {keys}.')
                return message.format(keys=_(" or ").join(map(brief, extra))) if extra else ""
            asks = _has_feature(node, self) and isinstance(node.get("threshold"), Real)
            if asks and "left" in node and "right" in node:
                return ""
        return _(
            'A leaf is a dict with "answer". Any other node is a dict with "feature", a position '
            'in a row, "threshold", "left" and "right". This one is {node}.'
        ).format(node=brief(node))

    def stump(self, table: pd.DataFrame) -> Tree:
        criterion = "gini" if isinstance(self.targets[0], str) else "squared_error"
        return cart(table, criterion=criterion, max_depth=1, min_samples_leaf=self.min_leaf)


def with_fewer_rows(rows: list[list[Any]], targets: list[Any], *rest: Any) -> Iterator[Arguments]:
    """The table without each row. A short one also loses each two, three... rows, as ties need."""
    most = len(rows) - 1 if len(rows) <= 7 else 2 if len(rows) <= 12 else 1
    for count in range(1, most + 1):
        for gone in combinations(range(len(rows)), count):
            kept = [place for place in range(len(rows)) if place not in gone]
            yield [rows[place] for place in kept], [targets[place] for place in kept], *rest


def smaller_tables(rows: list[list[Any]], targets: list[Any], *rest: Any) -> Iterator[Arguments]:
    """The table without each feature, and then with fewer rows."""
    if len(rows[0]) > 1:
        for gone in range(len(rows[0])):
            yield [row[:gone] + row[gone + 1 :] for row in rows], targets, *rest
    yield from with_fewer_rows(rows, targets, *rest)


def _has_feature(node: dict[Any, Any], rules: Rules) -> bool:
    return isinstance(node.get("feature"), int) and 0 <= node["feature"] < len(rules.rows[0])


def _name(feature: int) -> str:
    return _("feature {position}").format(position=feature)
