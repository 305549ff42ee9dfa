"""An exercise as a line of text that hides its answer from a glance. This is not encryption.

The text holds data and no code: of a function, only its results on the cases.
"""

import bz2
import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtlib.classroom.checking.comparing import OneOf
from dtlib.classroom.checking.functions import Function
from dtlib.classroom.checking.values import Answer
from dtlib.language import _

_BUILDERS: dict[str, Callable[[list[Any]], Any]] = {
    "OneOf": lambda parts: OneOf(*parts),
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "array": np.array,
    "Series": lambda parts: pd.Series(parts[0], index=parts[1], name=parts[2]),
    "DataFrame": lambda parts: pd.DataFrame(parts[0], index=parts[1]),
}


def seal(exercise: Answer | Function) -> str:
    data: dict[str, Any] = {"hint": exercise.hint, "tolerance": exercise.tolerance}
    if isinstance(exercise, Function):
        cases = data["cases"] = exercise.all_cases
        data["right"] = _results(exercise.right, cases)
        data["mistakes"] = {hint: _results(f, cases) for hint, f in exercise.mistakes.items()}
    else:
        data |= {"right": exercise.right, "mistakes": exercise.mistakes}
    return b64encode(bz2.compress(_as_json(data).encode())).decode()


def unseal(text: str) -> Answer | Function:
    try:
        data = json.loads(bz2.decompress(b64decode(text)), object_hook=_built)
    except (OSError, ValueError) as error:
        raise ValueError(_("The sealed text is damaged. Paste the whole line again.")) from error
    if "cases" not in data:
        return Answer(**data)
    cases = data["cases"]
    data["right"] = _replay(cases, data["right"])
    data["mistakes"] = {hint: _replay(cases, found) for hint, found in data["mistakes"].items()}
    return Function(**data, draw=lambda _chance: (), draws=0)


def _results(function: Callable[..., Any], cases: list[tuple[Any, ...]]) -> list[list[Any]]:
    """For each case, the name of the error that it raises, if any, and its words or the result."""
    results = []
    for case in cases:
        try:
            results.append(["", function(*case)])
        except Exception as error:
            results.append([type(error).__name__, str(error)])
    return results


def _replay(cases: list[tuple[Any, ...]], results: list[list[Any]]) -> Callable[..., Any]:
    """A function that does on these cases what `_results` saw."""
    table = {_as_json(case): result for case, result in zip(cases, results, strict=True)}

    def replay(*arguments: Any) -> Any:
        error, result = table[_as_json(arguments)]
        if error:
            raise type(error, (Exception,), {})(result)
        return result

    return replay


def _as_json(value: Any) -> str:
    return json.dumps(_described(value))


def _described(value: Any) -> Any:
    """The value in JSON's terms. Anything but a list or a scalar is {its kind: its parts}."""
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or value is pd.NA:
        return None
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, list):
        return [_described(part) for part in value]
    kind, parts = _taken_apart(value)
    return {kind: _described(parts)}


def _taken_apart(value: Any) -> tuple[str, list[Any]]:
    if isinstance(value, tuple):
        return "OneOf" if isinstance(value, OneOf) else "tuple", list(value)
    if isinstance(value, set | frozenset):
        return type(value).__name__, sorted(value, key=_as_json)
    if isinstance(value, Mapping):
        return "dict", [list(item) for item in value.items()]
    if isinstance(value, np.ndarray):
        return "array", value.tolist()
    if isinstance(value, pd.Series):
        return "Series", [value.tolist(), value.index.tolist(), value.name]
    if isinstance(value, pd.DataFrame):
        return "DataFrame", [value.to_dict("list"), value.index.tolist()]
    message = _("A {kind} cannot be sealed. Use numbers, text, lists, dicts, arrays or tables.")
    raise ValueError(message.format(kind=type(value).__name__))


def _built(described: dict[str, list[Any]]) -> Any:
    [(kind, parts)] = described.items()
    return _BUILDERS[kind](parts)
