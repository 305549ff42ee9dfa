"""Read what `dtlib.check` said from a notebook's saved outputs, in any language."""

import re
from collections.abc import Iterable

from nbformat import NotebookNode

from dtlib.language import LANGUAGES, _, using_language


def numbers_in(message: str, cells: Iterable[NotebookNode]) -> list[str]:
    """The exercises of which these cells printed the message."""
    printed = "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))
    return [
        number
        for before, after in around_the_number(message)
        for number in re.findall(f"{before}(.*){after}", printed)
    ]


def around_the_number(message: str) -> list[list[str]]:
    """Patterns for the words before and after an exercise's number, in each language."""
    patterns = []
    for language in LANGUAGES:
        with using_language(language):
            patterns.append([re.escape(words) for words in _(message).split("{number}")])
    return patterns
