"""Put a failing call into words, with its arguments as code that the student can run."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from reprlib import Repr
from textwrap import indent
from typing import Any

import pandas as pd

from dtlib.classroom.checking.comparing import OneOf, choices, plain
from dtlib.classroom.checking.running import Endless, Outcome
from dtlib.language import _

MOST_LINES, WIDEST = 12, 300


def as_code(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        cells = value.astype(object).where(value.notna(), None)
        columns = {name: column.tolist() for name, column in cells.items()}
        is_numbered = list(value.index) == list(range(len(value)))
        index = "" if is_numbered else f", index={as_code(value.index.tolist())}"
        return f"pd.DataFrame({as_code(columns)}{index})"
    if isinstance(value, pd.Series):
        return f"pd.Series({as_code(value.tolist())})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_code(k)}: {as_code(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_code, value)) + "]"
    if type(value) is tuple:
        return "(" + ", ".join(map(as_code, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, float):
        return repr(round(float(value), 6))
    if isinstance(value, int) and abs(value) > 10**20:  # Python refuses to write out the longest
        return f"{Decimal(value):.3e}"
    if value is ...:
        return "..."
    short = Repr()  # it also survives an object whose own repr fails
    short.maxstring = short.maxother = WIDEST
    short.maxset = 40
    return short.repr(value)


def brief(value: Any) -> str:
    return _cut(as_code(plain(value)))


def call_as_code(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    name = getattr(function, "__name__", "")
    return f"{name if name.isidentifier() else 'f'}({', '.join(map(as_code, arguments))})"


def failure(call: str, outcome: Outcome, expected: Any) -> str:
    """The call, what came of it, what should have, and what it printed."""
    right = _(" or ").join(_cut(as_code(one_form(choice))) for choice in choices(expected))
    if outcome.error is None:
        message = _("{call} returns {got}. The right result is {expected}.")
        lines = [message.format(call=call, got=brief(outcome.result), expected=right)]
    else:
        if isinstance(outcome.error, Endless):
            lines = [_("{call} was still running, so the check stopped it.").format(call=call)]
        else:
            lines = [_("{call} stops with {error}").format(call=call, error=_cut(outcome.fault))]
        if outcome.line:
            number, text = outcome.line
            where = _("Line {number}: {text}") if text else _("Line {number}")
            lines.append("    " + where.format(number=number, text=_cut(text)))
        lines.append(_("The right result is {expected}.").format(expected=right))
    return "\n".join(lines + prints(outcome.printed))


def change(call: str, outcome: Outcome) -> str:
    """The call, and the state in which it left its arguments."""
    message = _("After {call}, what it was given has become {arguments}.")
    return message.format(call=call, arguments=", ".join(map(brief, outcome.arguments)))


def one_form(expected: Any) -> Any:
    """One of the results that would be right, where parts of it allow a choice."""
    if isinstance(expected, OneOf):
        return one_form(expected[0])
    if isinstance(expected, dict):
        return {key: one_form(part) for key, part in expected.items()}
    if isinstance(expected, list):
        return list(map(one_form, expected))
    return sorted(expected) if isinstance(expected, set) else expected


def prints(printed: str) -> list[str]:
    lines = [_cut(line) for line in printed.splitlines()]
    shown = lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], "..."]
    return [_("It printed:"), indent("\n".join(shown), "    ")] if lines else []


def _cut(text: str) -> str:
    return text if len(text) <= WIDEST else text[: WIDEST - 3] + "..."
