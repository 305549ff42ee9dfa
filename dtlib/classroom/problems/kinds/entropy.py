"""Lesson 01: shares, surprises and entropy, of a table and of groups of its rows."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, ClassVar

from dtlib.classroom.explanation.document import Block, Heading, Items, Line, Listing, say
from dtlib.classroom.explanation.formulas import Equation, Number, Symbol, operation, share
from dtlib.classroom.explanation.measures import information
from dtlib.classroom.explanation.phrases import classes_of
from dtlib.classroom.problems.answers import AnswerReader
from dtlib.classroom.problems.kinds.one_column import OneColumnProblem, draw_classes
from dtlib.classroom.problems.marking import (
    ROUNDING,
    Feedback,
    impurity_advice,
    mark,
    number_advice,
    other_bases,
)
from dtlib.classroom.problems.model import Size, Task, table_block
from dtlib.classroom.problems.partitions import Subset
from dtlib.classroom.problems.random_tables import Cells, Sample, SeededDice, Theme
from dtlib.language import _
from dtlib.textbook.entropy import surprise

#: How many classes occur in each group of rows.
_CLASSES = {"easy": [2, 2], "medium": [2, 3], "hard": [2, 3, 3]}
_SLACK = 2 * ROUNDING  # the tasks have each share and surprise rounded before they are multiplied


class EntropyProblem(OneColumnProblem):
    sizes: ClassVar = {
        "easy": Size(12, (8, 40)),
        "medium": Size(14, (10, 30)),
        "hard": Size(20, (14, 40)),
    }

    @classmethod
    def _any_sample(cls, dice: SeededDice, theme: Theme, difficulty: str, rows: int) -> Sample:
        groups = _CLASSES[difficulty]
        column = next(c for c in dice.shuffled(theme.categories) if len(c.values) == len(groups))
        classes = dice.shuffled([*theme.target.values, theme.third_class][: max(groups)])
        kinds = [
            (value, label)
            for value, size in zip(dice.shuffled(column.values), groups, strict=True)
            for label in classes[:size]
        ]
        # Unequal odds spread the counts, and so the answers, more widely than fair ones would.
        odds = [kind for kind in kinds for _copy in range(1 + dice.below(5))]
        pairs = dice.shuffled(kinds + draw_classes(dice, odds, rows - len(kinds)))
        values, labels = map(list, zip(*pairs, strict=True))
        return Sample(theme.story, {column.name: values, theme.target.name: labels})

    @classmethod
    def _work(cls, cells: Cells, difficulty: str) -> Hashable:
        """An even mix takes no working out, so it is not set."""
        rows = Subset.whole(cells)
        groups = [rows, *rows.partitions(rows.columns[0])[0].parts]
        return None if any(len(set(group.counts.values())) == 1 for group in groups) else True

    @property
    def _rows(self) -> Subset:
        return Subset.whole(self._sample.cells)

    def _given(self) -> list[Block]:
        method = _("The classes are the values of {target}. Show your working, to three decimals.")
        story, table = say(self._sample.story), table_block(self._table)
        return [story, table, say(method.format(target=self.target))]

    def _tasks(self) -> list[Task]:
        groups = _("For each value of {column}, work out the entropy of the rows that have it.")
        return [
            Task(
                _("Work out each class's share of the rows, and its surprise in bits."),
                len(self._rows.counts),
                _("1 for each class."),
            ),
            Task(_("Work out the entropy of the table, in bits."), 1),
            Task(
                groups.format(column=self._column),
                2 * len(_CLASSES[self.difficulty]),
                _("For each value: 1 for the counts, 1 for the entropy."),
            ),
        ]

    def _by_hand(self) -> str:
        return _(
            "To check by hand: the shares add up to 1, and an entropy is at most 1 bit for two "
            "classes, or log2(3) bits for three."
        )

    def _answers(self, brief: bool) -> list[list[Block]]:
        rows, column, size = self._rows, self._column, len(self._table)

        def entropy_of(group: Subset, symbol: Symbol) -> Equation:
            return Equation(
                symbol, information(list(group.counts.values())), Number(group.impurity)
            )

        classes: list[Line] = [
            [
                _("{name}: ").format(name=label),
                Equation(Symbol("p"), share(n, size), Number(n / size)),
                _(", with a surprise of "),
                Equation(None, operation("log", share(size, n)), Number(surprise(n / size))),
            ]
            for label, n in rows.counts.items()
        ]
        groups: list[Line] = []
        for value in rows.values(column):
            group = rows.where(column, [value])
            name = _(", ").join([f"{column} = {value}", classes_of(group.counts)])
            groups.append([_("{name}: ").format(name=name), entropy_of(group, Symbol("H"))])
        return [
            [Heading(_("Shares and surprises")), Items(classes)],
            [Heading(_("Entropy")), Items([[entropy_of(rows, Symbol("H", "D"))]])],
            [Heading(column), Items(groups)],
        ]

    def _reader(self) -> AnswerReader:
        first = ["shares", "surprise", "entropy"]
        return AnswerReader(self._table, [*first, "impurity", "branches"], first)

    def _more_checks(self, name: str) -> list[Block]:
        return [
            say(_("The braces take any class, or several. Give the groups' entropies like this:")),
            Listing([f"{name}.check({self._reader().example('branches')})"]),
        ]

    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        rows = self._rows
        shares = {label: n / len(rows) for label, n in rows.counts.items()}
        for label, given in answers.get("shares", []):
            hint = _("Count the rows of this class, and divide by the number of all the rows.")
            advice = number_advice(given, shares[label], hint, {}, ROUNDING)
            yield mark("shares", _("the share of {name}").format(name=label), advice)
        for label, given in answers.get("surprise", []):
            bits, hint = surprise(shares[label]), _("A share p has a surprise of log2(1/p) bits.")
            slips = other_bases(bits) | {_("Check the sign: a surprise is never negative."): -bits}
            tolerance = max(ROUNDING, 0.001 / shares[label])  # a small share's rounding counts more
            advice = number_advice(given, bits, hint, slips, tolerance)
            yield mark("surprise", _("the surprise of {name}").format(name=label), advice)
        for step in ("entropy", "impurity"):
            if step in answers:
                advice = impurity_advice(answers[step], rows, _SLACK)
                yield mark(step, _("the entropy of the table"), advice)
        for branch, given in answers.get("branches", []):
            title = _("the branch {branch} of {name}").format(
                branch=branch.text, name=branch.column
            )
            advice = impurity_advice(given, rows.where(branch.column, branch.values), _SLACK)
            yield mark("branches", title, advice, branch.column)
