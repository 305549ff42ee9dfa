"""Lesson 18: rounds of AdaBoost with stumps, on one column of numbers."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from math import exp, log
from typing import Any, ClassVar, NamedTuple

import numpy as np

from dtlib.classroom.explanation.document import (
    Block,
    Heading,
    Items,
    Line,
    Table,
    listed,
    say,
    sentences,
)
from dtlib.classroom.explanation.formulas import (
    Equation,
    Number,
    Symbol,
    decimal_text,
    operation,
    share,
)
from dtlib.classroom.problems.answers import RoundsReader
from dtlib.classroom.problems.kinds.one_column import OneColumnProblem, draw_classes, draw_numbers
from dtlib.classroom.problems.marking import Feedback, mark, number_advice
from dtlib.classroom.problems.model import Size, Task, table_block
from dtlib.classroom.problems.random_tables import Cells, Sample, SeededDice, Theme
from dtlib.classroom.problems.setting import MARGIN
from dtlib.language import _
from dtlib.textbook.adaboost import reweight, vote_weight
from dtlib.textbook.thresholds import midpoints

_ROUNDS = {"easy": 1, "medium": 2, "hard": 3}
#: How far each round's error may be off, since rounding to three decimals builds up.
_ERROR_SLACK = {1: 0.002, 2: 0.005, 3: 0.01}
_WEIGHT_SLACK = 0.005


class Round(NamedTuple):
    weights: np.ndarray  # as it begins
    errors: dict[tuple[float, int], float]  # of each stump, by its threshold and left answer
    threshold: float
    left: int
    answers: np.ndarray
    missed: np.ndarray

    @property
    def error(self) -> float:
        return self.errors[self.threshold, self.left]

    @property
    def alpha(self) -> float:
        return vote_weight(self.error)

    @property
    def new_weights(self) -> np.ndarray:
        return reweight(self.weights, self.missed, self.alpha)


def _rounds(cells: Cells) -> Iterator[Round]:
    """Round after round, each with the stump of least weighted error."""
    x, y = map(np.array, cells.values())
    stumps = {
        (threshold, left): np.where(x <= threshold, left, -left)
        for threshold in midpoints(x.tolist())
        for left in (1, -1)
    }
    weights = np.full(len(y), 1 / len(y))
    while True:
        errors = {stump: float(weights @ (answers != y)) for stump, answers in stumps.items()}
        best = min(errors, key=errors.__getitem__)
        yield (step := Round(weights, errors, *best, stumps[best], stumps[best] != y))
        weights = step.new_weights


def _is_fair(step: Round, cells: Cells) -> bool:
    """Whether the stump wins clearly, and is also the one that the lesson grows by Gini index."""
    x, y = map(np.array, cells.values())

    def gini(side: np.ndarray) -> float:
        weights = step.weights[side]
        return float(weights.sum() - (weights @ y[side]) ** 2 / weights.sum()) / 2

    no_question = (1 - abs(step.weights @ y)) / 2
    least, second, *_others = sorted([*step.errors.values(), no_question])
    if step.error == 0 or step.error > least or second - least <= 2 * MARGIN:
        return False
    ginis = {cut: gini(x <= cut) + gini(x > cut) for cut, left in step.errors if left == 1}
    return ginis.pop(step.threshold) < min(ginis.values()) - MARGIN / 10


class AdaBoostProblem(OneColumnProblem):
    sizes: ClassVar = {
        "easy": Size(10, (7, 12)),
        "medium": Size(10, (8, 12)),
        "hard": Size(10, (8, 12)),
    }

    @classmethod
    def _any_sample(cls, dice: SeededDice, theme: Theme, difficulty: str, rows: int) -> Sample:
        first, second = theme.target.values
        meaning = _("Here 1 stands for {first}, and -1 for {second}.")
        story = sentences(theme.story, meaning.format(first=first, second=second))
        numbers, classes = draw_numbers(dice, theme, rows), draw_classes(dice, [1, -1], rows)
        return Sample(story, {theme.number.name: numbers, theme.target.name: classes})

    @classmethod
    def _work(cls, cells: Cells, difficulty: str) -> Hashable:
        """How many different weights each round has to work out."""
        steps = []
        for step in islice(_rounds(cells), _ROUNDS[difficulty]):
            if not _is_fair(step, cells):
                return None
            steps.append(step)
        if np.abs(_totals(steps)).min() < 0.05:  # rounding could change the vote
            return None
        histories = [
            zip(*(s.missed for s in steps[: n + 1]), strict=True) for n in range(len(steps))
        ]
        return tuple(len(set(history)) for history in histories)

    @cached_property
    def _steps(self) -> list[Round]:
        return list(islice(_rounds(self._sample.cells), _ROUNDS[self.difficulty]))

    def _given(self) -> list[Block]:
        method = _(
            "Apply AdaBoost, starting from equal weights that add up to 1. A stump has a threshold "
            "halfway between two neighbouring values, and answers 1 on one side and -1 on the "
            "other. Each round takes the stump of least weighted error. Show your working, to "
            "three decimals."
        )
        return [say(self._sample.story), table_block(self._table), say(method)]

    def _tasks(self) -> list[Task]:
        stump = _("Round {number}: find the stump, and its weighted error.")
        update = _("Round {number}: work out its vote weight, and the new row weights.")
        stump_scheme = _("1 each for the threshold, the two sides' answers and the error.")
        update_scheme = _("1 for the vote weight, and 2 for the row weights, which add up to 1.")
        tasks = []
        for number in range(1, len(self._steps) + 1):
            tasks.append(Task(stump.format(number=number), 3, stump_scheme))
            tasks.append(Task(update.format(number=number), 3, update_scheme))
        vote = _("Work out each row's total vote. Which rows does the vote get wrong?")
        last = Task(vote, 2, _("1 for the totals, and 1 for the rows."))
        return [*tasks, last] if len(self._steps) > 1 else tasks

    def _by_hand(self) -> str:
        return _("To check by hand: after a round, the rows it missed hold half of the weight.")

    def _answers(self, brief: bool) -> list[list[Block]]:
        answers = []
        for number, step in enumerate(self._steps, 1):
            title = Heading(_("Round {number}").format(number=number))
            answers += [
                [title, *self._stump_working(step, brief)],
                self._update_working(step, brief),
            ]
        if len(self._steps) == 1:
            return answers
        totals = _totals(self._steps)
        votes = {f"G{n}": step.answers.astype(str) for n, step in enumerate(self._steps, 1)}
        wrong = self._named(np.sign(totals) != self._table[self.target])
        rule = _("A total is the sum of each stump's answer times its vote weight.")
        verdict = _("Its sign is the prediction. Rows predicted wrongly: {rows}.").format(
            rows=wrong
        )
        table = self._by_row(votes | {_("Total vote"): map(decimal_text, totals)})
        return [*answers, [Heading(_("Total vote")), table, say(rule, verdict)]]

    def _named(self, chosen: np.ndarray) -> str:
        rows = listed(self._table.index[chosen])  # a bare 3 would read as a count
        return _("No. {rows}").format(rows=rows) if rows else _("none")

    def _by_row(self, columns: Mapping[str, Any]) -> Table:
        cells = zip(map(str, self._table.index), *columns.values(), strict=True)
        return Table([_("No."), *columns], list(cells))

    def _stump_working(self, step: Round, brief: bool) -> list[Block]:
        header = [
            _("Threshold"),
            *(_("Error (left={left})").format(left=n) for n in (1, -1)),
        ]
        errors = [
            [f"{cut:g}", *(decimal_text(step.errors[cut, side]) for side in (1, -1))]
            for cut, left in step.errors
            if left == 1
        ]
        stump = _(
            "The best stump answers {left} where {column} <= {threshold:g}, and {right} elsewhere. "
            "Rows missed: {rows}."
        ).format(
            left=step.left,
            right=-step.left,
            column=self._column,
            threshold=step.threshold,
            rows=self._named(step.missed),
        )
        weights = list(map(Number, step.weights[step.missed]))
        error = Equation(
            None, operation("plus", *weights) if weights[1:] else None, Number(step.error)
        )
        choice: list[Block] = [say(stump), Items([[_("Weighted error: "), error]])]
        return choice if brief else [Table(header, errors), *choice]

    def _update_working(self, step: Round, brief: bool) -> list[Block]:
        odds = operation("over", Number(1 - step.error), Number(step.error))
        alpha = Equation(
            None, operation("times", share(1, 2), operation("ln", odds)), Number(step.alpha)
        )
        factors = [
            Equation(None, operation("exp", Number(power)), Number(exp(power)))
            for power in (step.alpha, -step.alpha)
        ]
        changed = step.weights * np.exp(np.where(step.missed, step.alpha, -step.alpha))
        lines: list[Line] = [
            [_("Vote weight: "), alpha],
            [_("A missed row's weight is multiplied by "), factors[0]],
            [_("Any other row's weight is multiplied by "), factors[1]],
            [
                _("Each is then divided by their sum: "),
                Equation(Symbol("Z"), None, Number(changed.sum())),
            ],
        ]
        alike: dict[tuple[str, ...], list[int]] = {}
        columns = zip(step.weights, changed, step.new_weights, strict=True)
        for row, weights in zip(self._table.index, columns, strict=True):
            alike.setdefault(tuple(map(decimal_text, weights)), []).append(row)
        header = [_("No."), _("Old weight"), _("Multiplied"), _("New weight")]
        table = Table(header, [[listed(rows), *weights] for weights, rows in alike.items()])
        return [Items(lines[:1] if brief else lines), table]

    def _reader(self) -> RoundsReader:
        first = ["threshold", "left", "error", "alpha"]
        return RoundsReader(self._table, [*first, "total", "weights"], first)

    def _more_checks(self, name: str) -> list[Block]:
        lists = _(
            "Each list has an entry for each round so far. left is the stump's answer at or below "
            "its threshold, and alpha is its vote weight. For the new weights, give a list for "
            "each round, in the order of the rows: {weights}."
        ).format(weights=self._reader().example("weights"))
        totals = _("For the rows' total votes, add total=[..., ...].")
        return [say(lists, totals if len(self._steps) > 1 else "")]

    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        by_round = {name: entries for name, entries in answers.items() if name != "total"}
        for n, step in enumerate(self._steps):
            given = {name: entries[n] for name, entries in by_round.items() if n < len(entries)}
            yield from _round_marks(n + 1, step, given)
        for name, entries in by_round.items():
            if len(entries) > len(self._steps):
                yield mark(name, _("the number of steps"), _("Give one entry for each round."))
        if answers.get("total"):
            hint = _("Add up each stump's answer for the row, 1 or -1, times its vote weight.")
            slack = sum(_alpha_slack(n, step) for n, step in enumerate(self._steps, 1))
            advice = _rows_advice(answers["total"], _totals(self._steps), hint, slack)
            yield mark("total", _("the total votes"), advice)


def _totals(steps: list[Round]) -> np.ndarray:
    return np.sum([step.alpha * step.answers for step in steps], axis=0)


def _alpha_slack(number: int, step: Round) -> float:
    """The logarithm magnifies the rounding of the error."""
    return _ERROR_SLACK[number] / (2 * step.error * (1 - step.error))


def _rows_advice(given: list[float], right: np.ndarray, hint: str, slack: float) -> str | None:
    if len(given) != len(right):
        return _("Give a number for each of the {rows} rows, in order.").format(rows=len(right))
    for row, (theirs, ours) in enumerate(zip(given, right, strict=True), 1):
        if advice := number_advice(theirs, ours, hint, {}, slack):
            return sentences(_("Look at row {row}.").format(row=row), advice)
    return None


def _round_marks(number: int, step: Round, given: Mapping[str, Any]) -> Iterator[Feedback]:
    def marked(name: str, what: str, advice: str | None) -> Feedback:
        return mark(name, _("{step} in round {number}").format(step=what, number=number), advice)

    if "threshold" in given:
        hint = _("Another stump has a lower weighted error. Add up the weights that each misses.")
        is_right = given["threshold"] == step.threshold
        yield marked("threshold", _("the threshold"), None if is_right else hint)
    if "left" in given:
        hint = _("At or below the threshold, answer the class with more weight there: 1 or -1.")
        yield marked("left", _("the stump's answers"), None if given["left"] == step.left else hint)
    if "error" in given:
        hint = _("Add up this round's weights of the rows that the stump misses.")
        slips = {
            _("That is the share of the rows missed. Add up their weights."): step.missed.mean(),
            _("That is the weight of the rows that the stump gets right."): 1 - step.error,
        }
        advice = number_advice(given["error"], step.error, hint, slips, _ERROR_SLACK[number])
        yield marked("error", _("the weighted error"), advice)
    if "alpha" in given:
        hint = _("It is half of ln((1 - error) / error).")
        base = _("Use the natural logarithm here.")
        slips = {_("Take half of the logarithm."): 2 * step.alpha, base: step.alpha / log(10)}
        slips[sentences(base, _("Base 2 is for entropy."))] = step.alpha / log(2)
        advice = number_advice(given["alpha"], step.alpha, hint, slips, _alpha_slack(number, step))
        yield marked("alpha", _("the vote weight"), advice)
    if "weights" in given:
        hint = _("Multiply by exp(alpha) if the stump missed it, and by exp(-alpha) if not.")
        if abs(sum(given["weights"]) - 1) > 0.02:
            hint = _("The new weights must add up to 1: divide them by their sum.")
        advice = _rows_advice(given["weights"], step.new_weights, hint, _WEIGHT_SLACK)
        yield marked("weights", _("the new row weights"), advice)
