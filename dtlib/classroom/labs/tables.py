"""Between the real tables, which are DataFrames, and a lab's code, which takes plain lists."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import pandas as pd

#: A column's name or, for a feature that is 1 where a column has a value, (name, value).
Feature = str | tuple[str, str]


def as_rows(table: pd.DataFrame, features: Sequence[Feature]) -> list[list[Any]]:
    """A list of these features for each row. A missing number is -1, and missing text is "?"."""
    columns = []
    for feature in features:
        if isinstance(feature, tuple):
            name, value = feature
            column = table[name].isin([value]).astype(int)
        elif pd.api.types.is_numeric_dtype(table[feature]):
            column = table[feature].fillna(-1)
        else:
            column = table[feature].astype(object).where(table[feature].notna(), "?")
        columns.append(column.tolist())
    return [list(row) for row in zip(*columns, strict=True)]


def on_lists(learn: Callable[..., Any], features: Sequence[Feature]) -> Callable[..., Any]:
    """A learner for the scoreboard. `learn(rows, targets)` returns a function of one row."""

    def learner(table: pd.DataFrame, target: str, **options: Any) -> Any:
        model = learn(as_rows(table, features), table[target].tolist(), **options)
        return SimpleNamespace(predict=lambda new: [model(row) for row in as_rows(new, features)])

    return learner
