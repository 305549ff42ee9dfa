"""Arithmetic with its numbers filled in, written as plain text, TeX or HTML.

A formula holds numbers and fixed symbols only, never a user's text. Its result comes from the
learner. The arithmetic is done here for one purpose: to find how many decimals the operands need
so that a reader with a calculator gets the printed result, or is warned by ≈ of its last digit.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log, log2, nan
from typing import Any, NamedTuple, TypeAlias, TypeVar

from dtlib.rounding import rounded

DECIMALS = 4
MOST_TERMS = 8
_MOST_EXTRA_DECIMALS = 6

T = TypeVar("T")

#: How each operation is written. "{}" stands for an operand, or for nothing between many.
Notation: TypeAlias = dict[str, str]

TEXT: Notation = {
    "plus": " + ",
    "minus": " - ",
    "times": " × ",
    "over": "{}/{}",
    "information": "({0}) log2({0})",
    "log": "log2({})",
    "ln": "ln({})",
    "exp": "exp({})",
    "negative": "-{}",
    "square": "({})^2",
    "bracket": "({})",
    "gap": "...",
    "name": "{}",
    "power": "{}e{}",
    "about": " ≈ ",
}
TEX: Notation = TEXT | {
    "times": r" \times ",
    "over": r"\dfrac{{{}}}{{{}}}",
    "information": r"{0}\log_2{0}",
    "log": r"\log_2 {}",
    "ln": r"\ln {}",
    "exp": r"\exp({})",
    "square": r"\left({}\right)^2",
    "bracket": r"\left({}\right)",
    "gap": r"\cdots",
    "name": r"\mathrm{{{}}}",
    "power": r"({}\cdot 10^{{{}}})",
    "about": r" \approx ",
}
HTML: Notation = TEXT | {
    "minus": " − ",
    "over": '<span class="fraction"><span>{}</span><span>{}</span></span>',
    "information": "{0} log<sub>2</sub> {0}",
    "log": "log<sub>2</sub> {}",
    "negative": "−{}",
    "square": "({})<sup>2</sup>",
    "gap": "⋯",
}

_ARITHMETIC: dict[str, Any] = {
    "plus": lambda *terms: sum(terms),
    "minus": lambda first, *rest: first - sum(rest),
    "times": lambda a, b: a * b,
    "over": lambda a, b: a / b if b else nan,
    "information": lambda p: p * log2(p) if p > 0 else nan,
    "log": log2,
    "ln": log,
    "exp": exp,
    "negative": lambda a: -a,
    "square": lambda a: a * a,
    "bracket": lambda a: a,
    "gap": lambda: nan,
}


def decimal_text(value: float, decimals: int = DECIMALS) -> str:
    """A number to so many decimals; with a power of ten where they would not fit a line."""
    if value and (abs(value) >= 1e12 or decimals > 14):
        return f"{value:.{min(decimals, 10) + 2}e}"
    decimals = min(decimals, 14)
    return f"{rounded(value, decimals):.{decimals}f}"


class Number(NamedTuple):
    value: float
    decimals: int = DECIMALS
    is_short: bool = False  # written without final zeros, as a count is

    def digits(self, extra: int) -> str:
        text = decimal_text(self.value, self.decimals + extra)
        return text.rstrip("0").rstrip(".") if self.is_short and "e" not in text else text

    def as_shown(self, extra: int) -> float:
        return float(self.digits(extra))

    def write(self, notation: Notation, extra: int = 0) -> str:
        digits, _e, power = self.digits(extra).partition("e")
        return notation["power"].format(digits, int(power)) if power else digits


class Operation(NamedTuple):
    kind: str
    operands: tuple["Term", ...] = ()

    def as_shown(self, extra: int) -> float:
        return _ARITHMETIC[self.kind](*(term.as_shown(extra) for term in self.operands))

    def write(self, notation: Notation, extra: int = 0) -> str:
        parts = [term.write(notation, extra) for term in self.operands]
        if self.kind in ("plus", "minus", "times"):
            parts[1:] = [f"({part})" if part.startswith("-") else part for part in parts[1:]]
            return notation[self.kind].join(parts)
        return notation[self.kind].format(*parts)


Term: TypeAlias = Number | Operation


def operation(kind: str, *operands: Term) -> Operation:
    return Operation(kind, operands)


def count(weight: float) -> Number:
    """A number of rows, which may be fractional but is never written as 0."""
    return Number(weight, decimals_for(weight, digits=2), is_short=True)


def share(part: float, whole: float) -> Operation:
    return operation("over", count(part), count(whole))


def terms(items: Sequence[T], make: Callable[[T], Term]) -> list[Term]:
    """A term for each item or, where they are many, for the first few and the last."""
    if len(items) <= MOST_TERMS:
        return [make(item) for item in items]
    return [*map(make, items[:3]), Operation("gap"), make(items[-1])]


def decimals_for(size: float, digits: int = DECIMALS) -> int:
    """Four decimals, or more where numbers of this size need them to show `digits` digits."""
    return max(DECIMALS, digits - 1 - int(f"{size:e}".partition("e")[2])) if size else DECIMALS


@dataclass(frozen=True)
class Symbol:
    """The name of a quantity, such as H(D) or Gini."""

    name: str
    of: str = ""  # in brackets

    def write(self, notation: Notation) -> str:
        name = self.name if len(self.name) == 1 else notation["name"].format(self.name)
        return f"{name}({self.of})" if self.of else name


@dataclass(frozen=True)
class Equation:
    """symbol = working = result. Either of the first two may be absent."""

    symbol: Symbol | None
    working: Term | None
    result: Number

    def write(self, notation: Notation) -> str:
        sides = [] if self.symbol is None else [self.symbol.write(notation)]
        if self.working is None:
            return " = ".join([*sides, self.result.write(notation)])
        extra, is_exact = self._fit(self.working)
        sides.append(self.working.write(notation, extra))
        sign = " = " if is_exact else notation["about"]
        return " = ".join(sides) + sign + self.result.write(notation)

    def _fit(self, working: Term) -> tuple[int, bool]:
        """How many further decimals the operands need, and whether they then give every digit.

        They get no more than it takes to come within one of the result's last digit.
        """
        if any(getattr(term, "kind", "") == "gap" for term in _all_terms(working)):
            return 0, True
        for extra in range(_MOST_EXTRA_DECIMALS + 1):
            worked = self.result._replace(value=working.as_shown(extra))
            miss = abs(worked.as_shown(0) - self.result.as_shown(0))
            if miss < 1.5 * 10.0**-self.result.decimals:
                return extra, miss == 0
        return 0, False


def _all_terms(term: Term) -> list[Term]:
    found = [term]
    for known in found:  # the list grows as it is read
        found += getattr(known, "operands", ())
    return found
