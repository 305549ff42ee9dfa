"""Draw tables until one makes a fair tree to grow: no near ties, and neither trivial nor endless.

Thousands may be tried, so they are solved here in plain Python, without a learner.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from dtlib.classroom.problems.partitions import Partition, Subset
from dtlib.classroom.problems.random_tables import (
    Plan,
    Recipe,
    SeededDice,
    Theme,
    draw_plan,
    draws,
)
from dtlib.tree.arrays import TOLERANCE

#: A winner leads by more than this. It is a little over 0.01, at a number that no difference of
#: small fractions equals, so that no computer's rounding can decide whether a table is kept.
MARGIN = 0.0101317
_NUDGES = 40  # tried on the way from a table to its variant


class Difficulty(NamedTuple):
    questions: range  # how many the tree asks
    demands: int  # in the rule behind the classes
    has_number: bool


_DIFFICULTIES = {
    "easy": Difficulty(range(2, 3), 2, False),
    "medium": Difficulty(range(3, 4), 3, False),
    "hard": Difficulty(range(3, 6), 3, True),
}


def fair_plan(
    dice: SeededDice, theme: Theme, kind: str, difficulty: str, rows: int, columns: int
) -> Plan:
    """The first fair table that the dice give. For gain ratio, the first that needs it."""
    level = _DIFFICULTIES[difficulty]
    recipe = Recipe(rows, columns, level.has_number, level.demands)
    if kind == "pruning":  # the exception makes a question to cut, so the rule is a step simpler
        recipe = Recipe(rows, columns, level.has_number, level.demands - 1, max(5, rows // 2), 1)
    plans = draws(partial(draw_plan, dice, theme, recipe))
    first = next(plan for plan in plans if _work(plan, kind, level))
    if _suits(first, kind):
        return first
    # Where all combinations of values are equally common, gain and ratio may always agree.
    uneven = draws(partial(draw_plan, dice, theme, recipe._replace(repeats_evenly=False)))
    return next(plan for plan in uneven if _work(plan, kind, level) and _suits(plan, kind))


def varied_plan(dice: SeededDice, theme: Theme, plan: Plan, kind: str, difficulty: str) -> Plan:
    """Another fair table that takes the same work.

    Hardly any fresh table does, so this one's rows are replaced a few at a time, and each change
    is kept only if it leaves the work as it was.
    """
    level = _DIFFICULTIES[difficulty]
    work, plan = _work(plan, kind, level), plan.retold(dice, theme)
    for _nudge in range(_NUDGES):
        nudged = plan.nudged(dice)
        if _work(nudged, kind, level) == work and _suits(nudged, kind):
            plan = nudged
    return plan.shuffled(dice)


def clear_best(
    splits: list[Partition], score: str = "gain", margin: float = MARGIN
) -> Partition | None:
    """The split that leads all the others by the margin, if one does."""
    scores = [getattr(split, score) for split in splits]
    best = max(scores, default=0)
    close = [split for split, own in zip(splits, scores, strict=True) if best - own <= margin]
    return close[0] if len(close) == 1 else None


def _suits(plan: Plan, kind: str) -> bool:
    return kind != "gain_ratio" or _needs_gain_ratio(Subset.whole(plan.cells()))


def _needs_gain_ratio(rows: Subset) -> bool:
    """Whether plain gain would ask another question here or below, however it broke ties."""
    if rows.impurity == 0:
        return False
    splits = [rows.best_partitions(column)[0] for column in rows.columns]
    winner = max(splits, key=lambda split: split.ratio)
    if any(split.gain > winner.gain + TOLERANCE for split in splits):
        return True
    return winner.gain > TOLERANCE and any(map(_needs_gain_ratio, winner.parts))


class _UnfairError(Exception):
    """A node that cannot be set."""


class _Question(NamedTuple):
    """A node that is not a leaf."""

    split: Partition
    below: list["_Question | None"]  # for each branch
    sums: tuple[Any, ...]  # what has to be worked out to choose it

    def walk(self) -> Iterator["_Question"]:
        yield self
        for question in filter(None, self.below):
            yield from question.walk()


def _work(plan: Plan, kind: str, level: Difficulty) -> tuple[Any, ...] | None:
    """The tree's shape with the sums at each node, in no order of branches. None if unfair."""
    rows = Subset.whole(plan.cells(), "gini" if kind == "gini" else "entropy")
    sizes = {column: len(rows.values(column)) for column in rows.cells}
    if max(rows.counts.values()) > 0.75 * len(rows) or min(sizes.values()) < 2:
        return None
    # A question on another column would have found a coincidence, not the rule.
    deciding = [plan.columns[n].name for n, _least in plan.rule.demands]
    allowed = {column: sizes[column] for column in (sizes if kind == "pruning" else deciding)}
    try:
        root = _grow(rows, kind, allowed)
    except _UnfairError:
        return None
    splits = [question.split for question in root.walk()]
    spare = len(rows) // 10 if kind == "pruning" else 0  # for setting the exception apart
    if not level.questions[0] <= len(splits) <= level.questions[-1] + spare:
        return None
    if level.has_number and all(split.threshold is None for split in splits):
        return None
    if kind != "pruning":
        return _shape(root, [])
    cuts = _clear_cuts(root, Subset.whole(plan.cells(validation=True)))
    return _shape(root, cuts) if cuts else None


def _grow(rows: Subset, kind: str, allowed: dict[str, int]) -> _Question:
    """The tree for mixed rows. `allowed` has the number of values of each column it may ask."""
    tried = [rows.partitions(column) for column in rows.columns]
    tried = [splits for splits in tried if len(splits[0].parts) > 1]
    bests = [max(splits, key=lambda split: split.gain) for splits in tried]
    winner = clear_best(bests, "ratio" if kind == "gain_ratio" else "gain")
    if winner is None or winner.gain <= MARGIN or winner.column not in allowed:
        raise _UnfairError
    # A column's ratio depends on which of its cuts is taken, so then every column needs a lead.
    if not all(map(clear_best, tried if kind == "gain_ratio" else [tried[bests.index(winner)]])):
        raise _UnfairError
    if kind != "gini" and winner.threshold is None and len(winner.parts) < allowed[winner.column]:
        raise _UnfairError  # a branch would have no rows
    sizes = sorted((s[0].threshold is None, len(s), len(s[0].parts)) for s in tried)
    mixed = sum(split.mixed_parts for splits in tried for split in splits)
    below = [_grow(part, kind, allowed) if part.impurity else None for part in winner.parts]
    return _Question(winner, below, (winner.threshold is None, sizes, mixed))


def _shape(question: _Question | None, cuts: list[Subset]) -> tuple[Any, ...]:
    if question is None:
        return ()
    below = sorted(_shape(child, cuts) for child in question.below)
    return question.sums, question.split.whole in cuts, below


def _clear_cuts(root: _Question, validation: Subset) -> list[Subset]:
    """The rows of each node that pruning cuts. None of them, unless that is fair to ask.

    It is fair if the root is kept, no classes tie, and validation has no new value.
    """
    rows, cuts = root.split.whole, []
    categories = [column for column in rows.columns if isinstance(rows.cells[column][0], str)]
    if any(set(validation.cells[column]) - set(rows.cells[column]) for column in categories):
        return []
    if any(len(set(question.split.whole.counts.values())) == 1 for question in root.walk()):
        return []

    def most_right(training: Subset, question: _Question | None, held_out: Subset) -> int:
        as_leaf = held_out.counts[training.counts.most_common(1)[0][0]]
        if question is None:
            return as_leaf
        split = question.split
        kept = sum(map(most_right, split.parts, question.below, split.divide(held_out)))
        if as_leaf > kept:
            cuts.append(training)
        return max(as_leaf, kept)

    most_right(rows, root, validation)
    return [] if rows in cuts else cuts
