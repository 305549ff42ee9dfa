"""Lab 6: the tools of an honest estimate, for a project on the hotel's prices."""

from math import sqrt
from typing import Any

import pandas as pd

from dtlib.classroom.checking import Chance
from dtlib.classroom.labs.steps import Case, LabStep
from dtlib.textbook.regression import variance

_ROOMS = ["A", "B", "C", "D"]


def _months(chance: Chance, count: int) -> list[str]:
    """Months in order, which may run into a new year."""
    start = 2016 * 12 + chance.randrange(24)
    return [f"{month // 12}-{month % 12 + 1:02}" for month in range(start, start + count)]


def _dealt(chance: Chance, groups: list[list[Any]], shuffle: bool) -> list[Any]:
    items = [item for group in groups for item in group]
    return chance.sample(items, len(items)) if shuffle else items


def _draw_months(chance: Chance, awkward: bool) -> Case:
    """Positions are dealt to the months first, so each month's are known. Awkward ones skip."""
    months = sorted(chance.sample(_months(chance, 5 + 9 * awkward), chance.randint(3, 5)))
    column = _dealt(chance, [[month] * chance.randint(1, 2) for month in months], awkward)
    places = {
        month: at.tolist() for month, at in pd.Index(range(len(column))).groupby(column).items()
    }
    count = chance.randint(1, len(months) - 1)
    folds = [
        (sorted(p for month in months[:turn] for p in places[month]), places[last])
        for turn, last in enumerate(months)
    ]
    return Case((column, count), folds[-count:])


def _draw_groups(chance: Chance, awkward: bool) -> Case:
    """Each room's prices lie about a median that is chosen first. Awkward new rooms are unknown."""
    middles = {
        room: chance.randint(40, 200) for room in chance.sample(_ROOMS, chance.randint(2, 3))
    }
    spreads = [[0], [-9, 0, 30], [-4, 4], [-20, -1, 1, 6]]
    groups = [[(room, at + off) for off in chance.choice(spreads)] for room, at in middles.items()]
    rooms, prices = map(list, zip(*_dealt(chance, groups, shuffle=True), strict=True))
    new = chance.choices(_ROOMS if awkward else list(middles), k=chance.randint(2, 5))
    return Case((rooms, prices, new), [middles.get(k, pd.Series(prices).median()) for k in new])


def _draw_misses(chance: Chance, awkward: bool) -> Case:
    """Each week's misses lie about a mean that is chosen first. Awkward weeks differ in size."""
    means = {
        week: chance.randint(3, 30) for week in chance.sample(range(1, 53), chance.randint(2, 4))
    }
    spreads = [[0], [-2, 2], [-3, 1, 2]] if awkward else [[-2, 2]]
    groups = [[(week, at + off) for off in chance.choice(spreads)] for week, at in means.items()]
    weeks, misses = map(list, zip(*_dealt(chance, groups, awkward), strict=True))
    prices = [chance.randint(50, 200) for _week in weeks]
    quotes = [p + chance.choice([-1, 1]) * miss for p, miss in zip(prices, misses, strict=True)]
    margin = 2 * sqrt(variance(means.values()) / (len(means) - 1))
    return Case((weeks, prices, quotes), (sum(means.values()) / len(means), margin))


STEPS = {
    "6.1": LabStep("forward_folds", 3, _draw_months),
    "6.2": LabStep("usual_prices", 2, _draw_groups),
    "6.3": LabStep("weekly_error", 3, _draw_misses),
}
