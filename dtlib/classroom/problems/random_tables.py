"""Make a small random table on a theme, with classes that follow a rule a person might have."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from dtlib.language import LANGUAGES, _, get_language

T = TypeVar("T")

#: A row, as each value's place in its column: 0 is the least favourable.
Levels = tuple[int, ...]
#: A table, as its columns' cells, with the target last.
Cells = dict[str, list[Any]]

_MOST_DRAWS = 5_000


class SeededDice:
    """Random choices from `Random.random` alone, the one method that Python keeps unchanged."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(str(seed)).random

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _item: self._random())


class NoProblemError(ValueError):
    """The dice gave no problem of the size that was asked for."""


def draws(draw: Callable[[], T]) -> Iterator[T]:
    """One draw after another, for as long as there is hope of one that will do."""
    for _draw in range(_MOST_DRAWS):
        yield draw()
    raise NoProblemError(
        _("No fair problem of this size was found. Change rows, columns or difficulty.")
    )


class Attribute(NamedTuple):
    name: str
    values: list[Any]


class Theme(NamedTuple):
    story: str
    target: Attribute
    categories: list[Attribute]
    number: Attribute
    third_class: str
    amount: str
    amount_story: str


@cache
def _themes() -> list[dict[str, Any]]:
    text = (Path(__file__).parent / "themes.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)["themes"]


def draw_theme(dice: SeededDice) -> Theme:
    """One of the themes, in the language in use."""
    theme, side = _themes()[dice.below(len(_themes()))], LANGUAGES.index(get_language())
    return Theme(
        theme["story"][side],
        Attribute(theme["target"][side], [pair[side] for pair in theme["classes"]]),
        [
            Attribute(c["name"][side], [pair[side] for pair in c["values"]])
            for c in theme["columns"]
        ],
        Attribute(theme["number"]["name"][side], theme["number"]["values"]),
        *(theme[name][side] for name in ("third_class", "amount", "amount_story")),
    )


class Rule(NamedTuple):
    """Demands such as "income is at least medium", joined by "and" and "or" in turn."""

    demands: list[tuple[int, int]]  # a column, and the least level that will do
    starts_with_and: bool

    def holds(self, row: Levels) -> bool:
        first, *others = (row[column] >= least for column, least in self.demands)
        for turn, met in enumerate(others):
            first = (first and met) if (turn % 2 == 0) == self.starts_with_and else (first or met)
        return first


class Plan(NamedTuple):
    """A table to grow a tree on, as levels, with the rule that gives its classes."""

    columns: list[Attribute]
    target: Attribute
    rule: Rule
    rows: list[Levels]  # the training rows, and then any validation rows
    training: int  # how many of them are for training
    odd: list[int]  # the training rows that break the rule, as their repeats do too

    def cells(self, validation: bool = False) -> Cells:
        rows = self.rows[self.training :] if validation else self.rows[: self.training]
        odd = [] if validation else [rows[n] for n in self.odd]
        cells = {c.name: [c.values[row[n]] for row in rows] for n, c in enumerate(self.columns)}
        classes = [self.target.values[self.rule.holds(row) == (row in odd)] for row in rows]
        return cells | {self.target.name: classes}

    def retold(self, dice: SeededDice, theme: Theme) -> "Plan":
        """The same puzzle about another theme's columns, in another order, and maybe mirrored."""
        spare = dice.shuffled([*theme.categories, theme.number])
        order, is_mirrored = dice.shuffled(range(len(self.columns))), dice.below(2) == 0
        sizes, columns = [len(column.values) for column in self.columns], []
        for n in order:
            columns.append(next(column for column in spare if len(column.values) == sizes[n]))
            spare.remove(columns[-1])
        # In a mirror good and bad change places, as do "and" and "or", and so the two classes.
        demands = [
            (order.index(n), sizes[n] - least if is_mirrored else least)
            for n, least in self.rule.demands
        ]
        rows = [
            tuple(sizes[n] - 1 - row[n] if is_mirrored else row[n] for n in order)
            for row in self.rows
        ]
        rule = Rule(demands, self.rule.starts_with_and != is_mirrored)
        return self._replace(columns=columns, target=theme.target, rule=rule, rows=rows)

    def nudged(self, dice: SeededDice) -> "Plan":
        """The plan with a row or two drawn afresh. A row that is there twice is not added."""
        rows = list(self.rows)
        for _change in range(1 + dice.below(2)):
            row = tuple(dice.below(len(column.values)) for column in self.columns)
            if rows.count(row) < 2:
                rows[dice.below(len(rows))] = row
        return self._replace(rows=rows)

    def shuffled(self, dice: SeededDice) -> "Plan":
        order = dice.shuffled(range(self.training))
        rows = [self.rows[n] for n in order] + dice.shuffled(self.rows[self.training :])
        return self._replace(rows=rows, odd=[order.index(n) for n in self.odd])


class Sample(NamedTuple):
    story: str
    cells: Cells
    plan: Plan | None = None  # where the classes follow a rule


class Recipe(NamedTuple):
    rows: int
    columns: int
    has_number: bool
    demands: int
    validation_rows: int = 0
    exceptions: int = 0  # training rows that break the rule
    repeats_evenly: bool = True  # in a table with more rows than there are combinations of values


def draw_plan(dice: SeededDice, theme: Theme, recipe: Recipe) -> Plan:
    columns = dice.shuffled(theme.categories)[: recipe.columns - recipe.has_number]
    columns = dice.shuffled(columns + [theme.number] * recipe.has_number)
    deciding = dice.shuffled(range(len(columns)))[: recipe.demands]
    demands = [(n, 1 + dice.below(len(columns[n].values) - 1)) for n in deciding]
    rule = Rule(demands, starts_with_and=dice.below(2) == 0)
    rows = _draw_rows(dice, columns, recipe.rows, recipe.repeats_evenly)
    odd = dice.shuffled(range(recipe.rows))[: recipe.exceptions]
    validation = _draw_rows(dice, columns, recipe.validation_rows, recipe.repeats_evenly)
    dice.shuffled(validation)  # unused, but the problem that a seed gives depends on these throws
    return Plan(columns, theme.target, rule, rows + validation, recipe.rows, odd)


def _draw_rows(
    dice: SeededDice, columns: list[Attribute], count: int, evenly: bool
) -> list[Levels]:
    """Rows that repeat only if there are too few combinations of values."""
    every_row = list(product(*(range(len(column.values)) for column in columns)))
    if count >= len(every_row) and not evenly:
        return [every_row[dice.below(len(every_row))] for _row in range(count)]
    rows: list[Levels] = []
    while len(rows) < count:
        rows += dice.shuffled(every_row)
    return rows[:count]
