"""An exercise's verdicts, worked out in advance, so that a page only has to look one up.

`Answer.judge` gives every one of them. assets/answers.js reads what was typed, and finds it here.
"""

from collections.abc import Set
from itertools import pairwise
from math import inf, isfinite, nextafter
from numbers import Real
from typing import Any

from dtlib.classroom.checking import Answer, in_words
from dtlib.classroom.checking.comparing import choices

_NO_SUCH_WORD = "\N{REPLACEMENT CHARACTER}"


def verdicts(number: str, exercise: Answer) -> dict[str, Any] | None:
    """The table of verdicts, or None if the answer is neither a number nor words.

    Its entries are positions in its list of `messages`. `other` is for any unforeseen answer.
    """
    exercise = exercise.worked_out()
    messages: list[dict[str, Any]] = []

    def judged(answer: Any) -> int:
        result = exercise.judge(answer)
        message = {"right": bool(result), "text": in_words(number, result)}
        if message not in messages:
            messages.append(message)
        return messages.index(message)

    right = choices(exercise.right)
    if all(map(_is_number, right)):
        edges = exercise.edges()
        other = judged(nextafter(edges[-1], inf))
        ranges = [(edge, edge, judged(edge)) for edge in edges]
        ranges += [(low, high, judged((low + high) / 2)) for low, high in pairwise(edges)]
        return {"messages": messages, "other": other, "ranges": ranges}
    if all(map(_words, right)):
        other = judged(not right[0] if isinstance(right[0], bool) else _NO_SUCH_WORD)
        lists = [
            {"words": words, "anyOrder": isinstance(answer, Set), "verdict": judged(answer)}
            for answer in exercise.known()
            if (words := _words(answer))
        ]
        return {"messages": messages, "other": other, "lists": lists}
    return None


def _is_number(answer: Any) -> bool:
    return isinstance(answer, Real) and not isinstance(answer, bool) and isfinite(answer)


def _words(answer: Any) -> list[str]:
    """The words of an answer that is one word or a collection of them, and otherwise none."""
    parts = answer if isinstance(answer, list | tuple | Set) else [answer]
    if not all(isinstance(part, str | bool) for part in parts):
        return []
    return sorted(map(str, parts)) if isinstance(parts, Set) else list(map(str, parts))
