"""Every number that a student might work out for some rows, not only those a learner needs."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from dtlib.textbook.cart import gini, groupings
from dtlib.textbook.entropy import entropy
from dtlib.textbook.regression import squared_error
from dtlib.textbook.thresholds import midpoints
from dtlib.tree.arrays import TOLERANCE

_IMPURITIES = {"entropy": entropy, "gini": gini, "squared_error": squared_error}


@dataclass(frozen=True)
class Subset:
    """Some rows of a table. Two subsets are equal if they hold the same rows."""

    positions: frozenset[int]
    cells: Mapping[str, list[Any]] = field(compare=False)  # the whole table, with the target last
    criterion: str = "entropy"  # with which a category has a branch for each value, and not two

    @classmethod
    def whole(cls, cells: Mapping[str, list[Any]], criterion: str = "entropy") -> "Subset":
        return cls(frozenset(range(len(next(iter(cells.values()))))), cells, criterion)

    def __len__(self) -> int:
        return len(self.positions)

    def values(self, column: str) -> list[Any]:
        return sorted({self.cells[column][n] for n in self.positions})

    def where(self, column: str, values: Collection[Any]) -> "Subset":
        cells = self.cells[column]
        kept = frozenset(n for n in self.positions if cells[n] in values)
        return Subset(kept, self.cells, self.criterion)

    @property
    def columns(self) -> list[str]:
        """Those that can be asked about: all but the target."""
        return list(self.cells)[:-1]

    @property
    def targets(self) -> list[Any]:
        *_columns, target = self.cells.values()
        return [target[n] for n in self.positions]

    @property
    def counts(self) -> Counter[Any]:
        return Counter(self.targets)

    @cached_property
    def impurity(self) -> float:
        return _IMPURITIES[self.criterion](self.targets) if self.positions else 0.0

    def partitions(self, column: str) -> list["Partition"]:
        """Every split by this column. With one value here, it leaves the rows in one branch."""
        values = self.values(column)

        def in_two(left: list[Any], threshold: float | None = None) -> Partition:
            parts = self.where(column, left), self.where(column, set(values) - set(left))
            return Partition(self, column, parts, threshold)

        if len(values) > 1 and not isinstance(values[0], str):
            return [in_two(values[:n], cut) for n, cut in enumerate(midpoints(values), 1)]
        if len(values) > 1 and self.criterion != "entropy":
            return [in_two(group) for group in groupings(values)]
        return [Partition(self, column, tuple(self.where(column, [value]) for value in values))]

    def best_partitions(self, column: str) -> list["Partition"]:
        """The column's splits of highest gain: several, if they tie."""
        partitions = self.partitions(column)
        most = max(partition.gain for partition in partitions)
        return [partition for partition in partitions if partition.gain > most - TOLERANCE]


class Partition(NamedTuple):
    """One way to split some rows. Its scores are named as `Problem.check` names them."""

    whole: Subset
    column: str
    parts: tuple[Subset, ...]
    threshold: float | None = None

    def divide(self, others: Subset) -> list[Subset]:
        """The rows of another table that go down each branch."""
        if self.threshold is None:
            return [others.where(self.column, part.values(self.column)) for part in self.parts]
        values = set(others.values(self.column))
        low = {value for value in values if value <= self.threshold}
        return [others.where(self.column, low), others.where(self.column, values - low)]

    @property
    def weighted(self) -> float:
        if self.whole.criterion == "squared_error":  # a larger branch already has more terms
            return sum(part.impurity for part in self.parts)
        return sum(len(part) * part.impurity for part in self.parts) / len(self.whole)

    @property
    def total(self) -> float:
        """What `weighted` is called in regression."""
        return self.weighted

    @property
    def mixed_parts(self) -> int:
        """How many branches have an impurity that takes any working out."""
        return sum(part.impurity > 0 for part in self.parts)

    @property
    def gain(self) -> float:
        return self.whole.impurity - self.weighted

    @property
    def split_information(self) -> float:
        return entropy([n for n, part in enumerate(self.parts) for _row in part.positions])

    @property
    def ratio(self) -> float:
        """With one branch this is 0 / 0, which is taken as 0."""
        return self.gain / self.split_information if len(self.parts) > 1 else 0.0
