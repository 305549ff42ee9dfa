"""Read what a student gave to `Problem.check`, or say what to type instead."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtlib.classroom.explanation.document import sentences, short
from dtlib.classroom.problems.labels import BranchLabel, read_label, squeezed
from dtlib.language import N_, _
from dtlib.tables.excerpts import name_some
from dtlib.textbook.thresholds import halfway
from dtlib.tree import Tree

SCORES = ("weighted", "total", "gain", "split_information", "ratio")
IMPURITIES = ("impurity", "entropy", "gini", "squared_error")
_YES, _NO = ("true", "yes", "是"), ("false", "no", "否")
_ROOT, _LEAF = ("", "0", "root", "theroot", "根", "根结点"), ("leaf", "叶", "叶结点")


class UnclearAnswerError(Exception):
    """An answer that cannot be marked as it was typed."""

    def __init__(self, message: str = "", argument: str | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class NamedSplit(NamedTuple):
    """What a score or a choice is about: a column, or its split that has this branch."""

    column: str
    branch: BranchLabel | None = None


class TypedQuestion(NamedTuple):
    """A node of a student's tree. A leaf is just its prediction."""

    column: str
    branches: list[tuple[BranchLabel, "TypedQuestion | str | float"]]


class AnswerReader:
    """Knows a problem's columns and values, and nothing of its solution."""

    def __init__(self, table: pd.DataFrame, names: Sequence[str], first: Sequence[str]) -> None:
        """`names` are the arguments that the problem takes; `first`, those of its first tasks."""
        self.values = {name: table[name].unique().tolist() for name in table}
        self.classes = self.values.pop(table.columns[-1])
        self.numeric = [name for name in table.select_dtypes("number") if name in self.values]
        self.column = min(self.values, key=lambda name: name in self.numeric)  # for examples
        self.names = [name for name in names if name != "threshold" or self.numeric]
        self.first = first

    def example(self, name: str) -> str:
        """An argument of `check`, with dots in place of the answer."""
        return f"{name}={self._forms().get(name, '...')}"

    def _forms(self) -> dict[str, str]:
        column = self.column
        return {
            **dict.fromkeys(SCORES, f'{{"{column}": ...}}'),
            **dict.fromkeys(("shares", "surprise"), f'{{"{self.classes[0]}": ...}}'),
            **dict.fromkeys(("as_leaf", "cut"), "[..., ...]"),
            "node": _('["branch", "next branch"]'),
            "threshold": f'{{"{[*self.numeric, column][0]}": ...}}',
            "branches": f'{{"{column}": {{"{self.values[column][0]}": ...}}}}',
            "choice": '"..."',
            "tree": _('{"column": {"branch 1": "class", "branch 2": {"next column": ...}}}'),
        }

    def first_call(self) -> str:
        """The call that checks the question's first tasks."""
        return f"check({', '.join(map(self.example, self.first))})"

    def read(self, unnamed: tuple[Any, ...], named: Mapping[str, Any]) -> dict[str, Any]:
        """Each argument that was given, in the one form that the marking takes."""
        if unnamed:
            message = _("Say what each answer is, as in {call} or check({tree}).")
            last = self.example(self.names[-1])
            raise UnclearAnswerError(message.format(call=self.first_call(), tree=last))
        readers, answers = self._readers(), {}
        for name, typed in named.items():
            if typed is None or (isinstance(typed, tuple) and not typed):
                continue
            if name not in self.names:
                message = _("This problem has no {name}= to check. It has {names}. Try {call}.")
                names = _(", ").join(known for known in self.names if known != "impurity")
                text = message.format(name=name, names=names, call=self.first_call())
                raise UnclearAnswerError(text, name)
            try:
                answers[name] = readers[name](typed)
            except UnclearAnswerError as error:
                advice = _("Type it in this form: {example}").format(example=self.example(name))
                raise UnclearAnswerError(sentences(str(error), advice), name) from None
        return answers

    def _readers(self) -> dict[str, Callable[[Any], Any]]:
        return {
            **dict.fromkeys(IMPURITIES, self._impurity),
            **dict.fromkeys(SCORES, self._scores),
            "node": self._path,
            "shares": lambda typed: [(self._class(c), _share(n)) for c, n in _pairs(typed)],
            "surprise": lambda typed: [(self._class(c), _number(n)) for c, n in _pairs(typed)],
            "threshold": self._thresholds,
            "branches": self._branches,
            "choice": self._choice,
            "accuracy": _share,
            "as_leaf": lambda typed: [_share(entry) for entry in _entries(typed)],
            "cut": lambda typed: [_truth(entry) for entry in _entries(typed)],
            "tree": self._tree,
        }

    def _impurity(self, typed: Any) -> float:
        scores = [name for name in SCORES if name in self.names]
        if isinstance(typed, Mapping | pd.Series) and scores:
            message = _("For a column, give {weighted} or {branches}. A node has one number.")
            examples = {"weighted": self.example(scores[0]), "branches": self.example("branches")}
            raise UnclearAnswerError(message.format(**examples))
        return _number(typed)

    def _class(self, typed: Any, message: str = N_("The classes are {classes}.")) -> str:
        for label in self.classes:
            if squeezed(typed) == squeezed(label):
                return label
        raise UnclearAnswerError(_(message).format(classes=name_some(self.classes)))

    def _thresholds(self, typed: Any) -> list[tuple[str, float]]:
        return [(self._column(name), _number(number)) for name, number in _pairs(typed)]

    def _branches(self, typed: Any) -> list[tuple[BranchLabel, float]]:
        return [
            (self._label(label, self._column(name)), _number(number))
            for name, branches in _pairs(typed)
            for label, number in _pairs(branches)
        ]

    def _scores(self, typed: Any) -> list[tuple[NamedSplit, float]]:
        return [(self._subject(name), _number(number)) for name, number in _pairs(typed)]

    def _choice(self, typed: Any) -> NamedSplit | None:
        """None is the choice to make a leaf."""
        return None if squeezed(typed) in _LEAF else self._subject(typed)

    def _path(self, typed: Any) -> list[list[BranchLabel]]:
        """For each step, the branches that it may mean: two columns can share a value."""
        if squeezed(typed) in _ROOT:
            return []
        if isinstance(typed, Mapping):
            return [[self._label(label, self._column(name))] for name, label in typed.items()]
        if isinstance(typed, str):  # as a solution heads a node: "Start = Early, Wind = Calm"
            names = "|".join(map(re.escape, self.values))
            typed = re.split(rf"[,，]\s*(?={names})", typed, flags=re.IGNORECASE)
        path = []
        for step in _entries(typed):
            if not (readings := self._readings(_filled(step))):
                column = self.column
                if column in self.numeric:
                    self._label(step, column)  # which says how to write one
                message = _('{label!r} is not a branch. Write one as "{column} = {value}".')
                shown = {"label": short(step), "column": column, "value": self.values[column][0]}
                raise UnclearAnswerError(message.format(**shown))
            path.append(readings)
        return path

    def _tree(self, typed: Any) -> TypedQuestion | str | float:
        if isinstance(typed, Tree):
            return self._tree(typed.to_dict())
        if not isinstance(_filled(typed), Mapping):
            if not isinstance(self.classes[0], str):
                return _number(typed)
            return self._class(typed, N_("Each branch ends in a dict or in a class: {classes}."))
        if len(typed) != 1:
            raise UnclearAnswerError(_("Each question is a dict with one key, its column."))
        ((name, branches),) = typed.items()
        subject = self._subject(name)
        pairs = [(self._side(subject, key), self._tree(below)) for key, below in _pairs(branches)]
        return TypedQuestion(subject.column, pairs)

    def _side(self, question: NamedSplit, typed: Any) -> BranchLabel:
        """A branch of a column, or an answer to a question such as "Age <= 30"."""
        column, yes = question
        if yes is None:
            return self._label(typed, column)
        if squeezed(typed) not in _YES + _NO:
            message = _('The branches of {question!r} are "yes" and "no".')
            raise UnclearAnswerError(message.format(question=short(yes.text)))
        others = frozenset(self.values[column]) - yes.values
        return yes if squeezed(typed) in _YES else yes._replace(values=others)

    def _readings(self, typed: Any) -> list[BranchLabel]:
        return [label for column in self.values if (label := self._reading(typed, column))]

    def _reading(self, typed: Any, column: str) -> BranchLabel | None:
        return read_label(typed, column, self.values[column])

    def _subject(self, typed: Any) -> NamedSplit:
        for label in self._readings(typed):
            if squeezed(label.column) in squeezed(typed):
                return NamedSplit(label.column, label)
        return NamedSplit(self._column(typed))

    def _column(self, typed: Any) -> str:
        for name in self.values:
            if squeezed(_filled(typed)) == squeezed(name):
                return name
        message = _("{name!r} is not one of the columns to ask about: {names}.")
        raise UnclearAnswerError(message.format(name=short(typed), names=name_some(self.values)))

    def _label(self, typed: Any, column: str) -> BranchLabel:
        if label := self._reading(_filled(typed), column):
            return label
        if column in self.numeric:
            message = _('{label!r} is not a branch of {column}. Write one as "<= 5" or "> 5".')
        else:
            message = _("{label!r} is not a branch of {column}, whose values are {values}.")
        values = name_some(self.values[column])
        raise UnclearAnswerError(message.format(label=short(typed), column=column, values=values))


class CutReader(AnswerReader):
    """For one column of numbers, which need not be named. Any threshold in a gap stands for it."""

    def _forms(self) -> dict[str, str]:
        leaves = '{"<= 5": ..., "> 5": ...}'
        return {
            **dict.fromkeys(SCORES, '{"<= 5": ...}'),
            **dict.fromkeys(("branches", "tree"), f'{{"{self.column}": {leaves}}}'),
            "node": '["<= 5"]',
            "candidates": "[..., ...]",
        }

    def _readers(self) -> dict[str, Callable[[Any], Any]]:
        return super()._readers() | {"mean": _number, "candidates": self._candidates}

    def _midpoint(self, typed: Any) -> float:
        threshold, gaps = _number(typed), pairwise(sorted(self.values[self.column]))
        return next(
            (halfway(low, high) for low, high in gaps if low <= threshold < high), threshold
        )

    def _candidates(self, typed: Any) -> set[float]:
        return set(map(self._midpoint, _entries(typed)))

    def _thresholds(self, typed: Any) -> list[tuple[str, float]]:
        pairs = _pairs(typed) if isinstance(typed, Mapping | pd.Series) else [(self.column, typed)]
        return [(self._column(name), self._midpoint(number)) for name, number in pairs]

    def _branches(self, typed: Any) -> list[tuple[BranchLabel, float]]:
        is_named = any(isinstance(entry, Mapping) for _name, entry in _pairs(typed))
        return super()._branches(typed if is_named else {self.column: typed})

    def _reading(self, typed: Any, column: str) -> BranchLabel | None:
        if (label := super()._reading(typed, column)) is None:
            return None
        gaps, kept = pairwise(sorted(self.values[column])), label.values
        edges = (halfway(low, high) for low, high in gaps if (low in kept) != (high in kept))
        return label._replace(thresholds=tuple(edges))

    def _subject(self, typed: Any) -> NamedSplit:
        if squeezed(typed) == squeezed(self.column):
            return NamedSplit(self.column)
        branch = f"<= {typed}" if re.fullmatch(r"[\d.]+", str(typed)) else typed
        return NamedSplit(self.column, self._label(branch, self.column))


class RoundsReader(CutReader):
    """For boosting, where an answer has an entry for each round. One alone is the first round's."""

    def _forms(self) -> dict[str, str]:
        return dict.fromkeys(self.names, "[...]") | {"weights": "[[..., ...]]"}

    def _readers(self) -> dict[str, Callable[[Any], Any]]:
        return {
            **dict.fromkeys(("left", "error", "alpha", "total"), _numbers),
            "threshold": self._rounds_thresholds,
            "weights": self._weights,
        }

    def _rounds_thresholds(self, typed: Any) -> list[float]:
        if isinstance(typed, Mapping):
            return [threshold for _column, threshold in self._thresholds(typed)]
        return list(map(self._midpoint, _numbers(typed)))

    def _weights(self, typed: Any) -> list[list[float]]:
        entries = _entries(typed)
        is_nested = all(map(pd.api.types.is_list_like, entries))
        return list(map(_numbers, entries if is_nested else [entries]))


def _filled(typed: Any) -> Any:
    if typed is ... or (isinstance(typed, str) and typed == "..."):
        raise UnclearAnswerError(_("Put your answer in place of the dots, or leave that part out."))
    return typed


def _number(typed: Any) -> float:
    if isinstance(_filled(typed), bool) or not isinstance(typed, Real | Decimal):
        raise UnclearAnswerError(_("The answer is one number, with no quotes around it."))
    return float(typed)


def _numbers(typed: Any) -> list[float]:
    return list(map(_number, _entries(typed) if pd.api.types.is_list_like(typed) else [typed]))


def _share(typed: Any) -> float:
    """A share, which may be a percentage, as the solution prints an accuracy."""
    number = _number(typed)
    return number / 100 if number > 1 else number


def _truth(typed: Any) -> bool:
    if isinstance(_filled(typed), int | np.integer | np.bool_) and typed in (0, 1):
        return bool(typed)
    raise UnclearAnswerError(_("Give True for a cut and False for none, with no quotes."))


def _pairs(typed: Any) -> list[tuple[Any, Any]]:
    if not isinstance(_filled(typed), Mapping | pd.Series):
        raise UnclearAnswerError(_("Give each answer with its column's name or its branch."))
    return list(typed.items())


def _entries(typed: Any) -> list[Any]:
    if not pd.api.types.is_list_like(_filled(typed)) or isinstance(typed, Mapping | Set):
        raise UnclearAnswerError(_("Give a list, with an entry for each step."))
    return list(typed)
