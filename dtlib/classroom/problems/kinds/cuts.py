"""Lessons 08 and 13: the best threshold of one column of numbers, for classes or for amounts."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import multimode
from typing import Any, ClassVar

from dtlib.classroom.explanation.columns import split_working
from dtlib.classroom.explanation.document import Block, Heading, Items, Listing, Table, say
from dtlib.classroom.explanation.formulas import TEXT
from dtlib.classroom.explanation.measures import measure_of
from dtlib.classroom.explanation.nodes import rows_and_impurity
from dtlib.classroom.explanation.phrases import node_title
from dtlib.classroom.problems.answers import CutReader
from dtlib.classroom.problems.kinds.one_column import OneColumnProblem, draw_classes, draw_numbers
from dtlib.classroom.problems.marking import Feedback, node_marks, tree_marks
from dtlib.classroom.problems.model import Size, Task, table_block, tree_block
from dtlib.classroom.problems.partitions import Partition, Subset
from dtlib.classroom.problems.random_tables import Cells, Sample, SeededDice, Theme
from dtlib.classroom.problems.setting import clear_best
from dtlib.language import _
from dtlib.learners.cart import cart
from dtlib.learners.decisions import Decision, Decisions
from dtlib.learners.id3 import id3
from dtlib.tree import Tree

_REPEATS = {"easy": 0, "medium": 2, "hard": 4}  # rows whose number another row has too
_DEPTHS = {"easy": 1, "medium": 1, "hard": 2}  # of a regression tree
_LEAD = 0.50317  # in squared error; like the margin for gains, it is no simple fraction


class CutProblem(OneColumnProblem):
    criterion: ClassVar[str]
    scores: ClassVar[list[str]]  # the arguments of `check` that score a threshold
    node_figures: ClassVar[list[str]]  # and those that describe a node's rows

    @property
    @abstractmethod
    def tree(self) -> Tree: ...

    @property
    def _rows(self) -> Subset:
        return Subset.whole(self._sample.cells, self.criterion)

    @property
    def _thresholds(self) -> int:
        return len(self._rows.partitions(self._column))

    def _answers(self, brief: bool) -> list[list[Block]]:
        decisions = Decisions(self.tree, self._table)
        root, *lower = (
            _node_working(decisions.at(node), brief) for node in self.tree.walk() if node.column
        )
        below = [block for working in lower for part in working for block in part]
        figures, scores, choice = root
        tree: list[Block] = [tree_block(self.tree)]
        return (
            [figures, scores, choice + below, tree] if lower else [figures, scores, choice + tree]
        )

    def _reader(self) -> CutReader:
        names = ["node", *self.node_figures, "impurity", "candidates", "branches", *self.scores]
        first = [*self.node_figures, "candidates", "threshold"]
        return CutReader(self._table, [*names, "threshold", "tree"], first)

    def _more_checks(self, name: str) -> list[Block]:
        reader = self._reader()
        below = _("Below the root, add the way there: {node}.").format(node=reader.example("node"))
        return [
            say(
                _("For the score of each threshold, and for the tree, write yours in place of 5."),
                below if self.tree.depth > 1 else "",
            ),
            Listing(
                [f"{name}.check({reader.example(step)})" for step in (self.scores[-1], "tree")]
            ),
        ]

    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        root, rows = self.tree.root, self._rows
        yield from node_marks(root, rows, {**answers, "threshold": []})
        yield from node_marks(root, rows, answers)  # the best is chosen after all are scored
        if "tree" in answers:
            yield from tree_marks(root, rows, answers["tree"])


class ThresholdProblem(CutProblem):
    criterion, node_figures, scores = "entropy", ["entropy"], ["weighted", "gain"]
    sizes: ClassVar = {
        "easy": Size(7, (6, 16)),
        "medium": Size(10, (7, 16)),
        "hard": Size(13, (9, 16)),
    }

    @classmethod
    def _any_sample(cls, dice: SeededDice, theme: Theme, difficulty: str, rows: int) -> Sample:
        repeats = _REPEATS[difficulty]
        numbers = draw_numbers(dice, theme, rows - repeats)
        if repeats:
            numbers = dice.shuffled(numbers + dice.shuffled(numbers)[:repeats])
        classes = draw_classes(dice, theme.target.values, rows)
        return Sample(theme.story, {theme.number.name: numbers, theme.target.name: classes})

    @classmethod
    def _work(cls, cells: Cells, difficulty: str) -> Hashable:
        rows = Subset.whole(cells)
        splits = rows.partitions(rows.columns[0])
        best = clear_best(splits)
        if best is None or best.weighted == 0:  # a perfect cut can be seen without any working
            return None
        majorities = {label for part in best.parts for label in multimode(part.targets)}
        if len(majorities) < 2 or any(len(multimode(part.targets)) > 1 for part in best.parts):
            return None
        return sum(split.mixed_parts for split in splits)

    @cached_property
    def tree(self) -> Tree:
        return id3(self._table, max_depth=1)

    def _given(self) -> list[Block]:
        method = _(
            "Find the threshold on {column} that best predicts {target}, by information gain in "
            "bits. Show your working, to three decimals."
        ).format(column=self._column, target=self.target)
        return [say(self._sample.story), table_block(self._table), say(method)]

    def _tasks(self) -> list[Task]:
        return [
            Task(
                _(
                    "Work out the entropy of the table, and list the candidate thresholds: "
                    "halfway between each pair of neighbouring values."
                ),
                2,
                _("1 for the entropy, and 1 for the thresholds."),
            ),
            Task(
                _("Work out the information gain of each threshold."),
                self._thresholds,
                _("1 for each threshold."),
            ),
            Task(
                _("Choose the best threshold. Draw the tree, with each leaf's prediction."),
                2,
                _("1 for the threshold, or any that parts the rows alike, and 1 for the leaves."),
                is_drawing=True,
            ),
        ]

    def _by_hand(self) -> str:
        return _("To check by hand: every gain lies between 0 and the entropy of the table.")


class RegressionProblem(CutProblem):
    criterion, node_figures, scores = "squared_error", ["mean", "squared_error"], ["total"]
    sizes: ClassVar = {
        "easy": Size(5, (4, 12)),
        "medium": Size(6, (4, 12)),
        "hard": Size(8, (6, 12)),
    }

    @classmethod
    def _any_sample(cls, dice: SeededDice, theme: Theme, difficulty: str, rows: int) -> Sample:
        """Amounts that tend to rise with better circumstances."""
        numbers = draw_numbers(dice, theme, rows)
        amounts = sorted(4 + dice.below(14) for _row in numbers)
        amounts = [amount - 2 + dice.below(5) for amount in amounts]
        if theme.number.values[0] > theme.number.values[-1]:
            amounts.reverse()
        return Sample(theme.amount_story, {theme.number.name: numbers, theme.amount: amounts})

    @classmethod
    def _work(cls, cells: Cells, difficulty: str) -> Hashable:
        """Only a single row has no squared error, so just the sizes of lower nodes matter."""
        rows = Subset.whole(cells, cls.criterion)
        if any(a == b for a, b in pairwise(list(cells.values())[-1])):
            return None
        if (best := _clear_cut(rows)) is None:
            return None
        lower = best.parts if _DEPTHS[difficulty] > 1 else ()
        if any(len(part) < 3 or _clear_cut(part) is None for part in lower):
            return None
        return tuple(sorted(map(len, lower)))

    @cached_property
    def tree(self) -> Tree:
        return cart(self._table, criterion=self.criterion, max_depth=_DEPTHS[self.difficulty])

    def _given(self) -> list[Block]:
        method = _(
            "Grow a regression tree of depth {depth} that predicts {target}. The squared error of "
            "some rows is the sum of the squared distances from their targets to their mean. Show "
            "your working, to three decimals."
        ).format(depth=_DEPTHS[self.difficulty], target=self.target)
        return [say(self._sample.story), table_block(self._table), say(method)]

    def _tasks(self) -> list[Task]:
        tasks = [
            Task(
                _(
                    "Work out the mean and the squared error of the table, and list the candidate "
                    "thresholds: halfway between each pair of neighbouring values."
                ),
                3,
                _("1 each for the mean, the squared error and the thresholds."),
            ),
            Task(
                _("For each threshold, work out the total squared error of its two branches."),
                self._thresholds,
                _("1 for each threshold."),
            ),
        ]
        if _DEPTHS[self.difficulty] == 1:
            last = _("Choose the best threshold. Draw the tree, with each leaf's prediction.")
            scheme = _(
                "1 for the threshold, or any that parts the rows alike, and 1 for the leaves."
            )
            return [*tasks, Task(last, 2, scheme, is_drawing=True)]
        return [
            *tasks,
            Task(
                _("Choose the best threshold. Find the best in each of its branches likewise."),
                3 + self._thresholds - 1,
                _("1 for each threshold scored, and 1 for each of the three choices."),
            ),
            Task(
                _("Draw the tree, with each leaf's prediction."),
                2,
                _("1 for the questions and their branches, and 1 for the leaves."),
                is_drawing=True,
            ),
        ]

    def _by_hand(self) -> str:
        return _("To check by hand: no total can be above the squared error of its node.")


def _clear_cut(rows: Subset) -> Partition | None:
    return clear_best(rows.partitions(rows.columns[0]), margin=_LEAD)


def _node_working(decision: Decision, brief: bool) -> list[list[Block]]:
    """A node's rows and candidates; the score of each threshold; and the choice."""
    measure, best = measure_of(decision.at), decision.best
    assert best is not None and best.trials is not None
    gaps = pairwise(sorted(set(decision.at.codes(best.position).tolist())))
    cuts = [replace(best, gain=t.gain, gap=gap) for t, gap in zip(best.trials, gaps, strict=True)]
    thresholds = _(", ").join(f"{cut.threshold:g}" for cut in cuts)
    figures = [
        Heading(node_title(decision.node)),
        *rows_and_impurity(decision, measure),
        say(_("The candidate thresholds are {thresholds}.").format(thresholds=thresholds)),
    ]
    scores: list[Block] = []
    lines = []
    for cut in cuts:
        if not brief:
            scores += [
                Heading(str(cut.branches[0].condition), 2),
                Items(split_working(cut, measure)),
            ]
        sides = [measure.operand(branch.rows) for branch in cut.branches]
        numbers = [*sides, measure.after(cut), measure.gain(cut.gain)]
        lines.append([f"{cut.threshold:g}", *(number.write(TEXT) for number in numbers)])
    titles = [f"{measure.symbol} ({sign})" for sign in ("<=", ">")]
    header = [_("Threshold"), *titles, _(measure.after_title), _(measure.gain_title)]
    scores += [Heading(_("Comparison"), 2), Table(header, lines)]
    choice = _("The best threshold is {threshold:g}.").format(threshold=best.threshold)
    return [figures, scores, [say(choice)]]
