"""Whether two answers agree, whatever kinds of number and container they come in."""

from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

LONGEST = 1000  # items taken from a generator, which may have no end


class OneOf(tuple[Any, ...]):
    """Any of these will do, such as a column's name in either language, or the classes in a tie."""

    def __new__(cls, *answers: Any) -> "OneOf":
        return super().__new__(cls, answers)


def choices(value: Any) -> tuple[Any, ...]:
    if isinstance(value, OneOf):
        return tuple(choice for part in value for choice in choices(part))
    return (value,)


def highest(scores: Mapping[Any, float]) -> OneOf:
    """The key with the highest score, or any of those that tie for it."""
    return OneOf(*(key for key, score in scores.items() if score > max(scores.values()) - 1e-9))


def is_blank(answer: Any) -> bool:
    """Whether the answer is still the `...` that the lesson left, or is nothing at all."""
    if isinstance(answer, list | tuple | dict) and answer:
        parts = answer.values() if isinstance(answer, dict) else answer
        return all(part is ... for part in parts)
    return answer is ... or answer is None


def plain(value: Any, holders: tuple[int, ...] = ()) -> Any:
    """A copy in Python's own numbers, lists and dicts, which can be compared more than once."""
    if isinstance(value, OneOf):
        return value
    if id(value) in holders:  # a list that was appended to itself
        return ...
    holders = (*holders, id(value))
    if isinstance(value, np.ndarray | np.generic | pd.Index | pd.api.extensions.ExtensionArray):
        return value.tolist()
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {key: plain(part, holders) for key, part in value.items()}
    if isinstance(value, list | tuple | range | Iterator):
        parts = [plain(part, holders) for part in islice(value, LONGEST)]
        return tuple(parts) if isinstance(value, tuple) else parts
    return value


def same(got: Any, expected: Any, tolerance: float, *, typed: bool = True) -> bool:
    """Whether two answers agree. A set expects its items in any order.

    Text that was `typed` may differ in letter case and in the spaces around it.
    """

    def agree(one: Any, other: Any) -> bool:
        return same(one, other, tolerance, typed=typed)

    if isinstance(expected, OneOf):
        return any(agree(got, choice) for choice in expected)
    if isinstance(expected, pd.DataFrame):
        return isinstance(got, pd.DataFrame) and got.equals(expected)
    if isinstance(expected, Mapping):
        got = got.to_dict() if isinstance(got, pd.Series) else got
        alike = isinstance(got, Mapping) and got.keys() == expected.keys()
        return alike and all(agree(got[key], expected[key]) for key in expected)
    if pd.api.types.is_list_like(expected):
        if not pd.api.types.is_list_like(got) or isinstance(got, Mapping | pd.DataFrame):
            return False
        got, wanted = list(got), list(expected)
        if len(got) != len(wanted):
            return False
        if isinstance(expected, Set):
            return all(any(agree(g, w) for g in got) for w in wanted)
        return all(map(agree, got, wanted))
    if pd.api.types.is_list_like(got):
        return False
    if pd.isna(expected) or pd.isna(got):
        return bool(pd.isna(expected) and pd.isna(got))
    if isinstance(expected, Real) and isinstance(got, Real):
        return bool(got <= float(expected) + tolerance and not got < float(expected) - tolerance)
    if typed and isinstance(expected, str) and isinstance(got, str):
        return got.strip().casefold() == expected.strip().casefold()
    return bool(got == expected)
