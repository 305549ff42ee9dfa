"""The other wordings that the build keeps in a cell's metadata: for its page, and its slides.

They were written for the cell as it was built. Its `seal` tells whether that is how it still is.
"""

import re
from collections.abc import Callable, Iterable
from hashlib import sha256

from nbformat import NotebookNode

_MENTION = re.compile(r"(?:\A|\n).*<!-- with solutions -->[ \t]*$", re.MULTILINE)


def seal(cell: NotebookNode) -> None:
    cell.metadata["seal"] = _fingerprint(cell)


def is_as_built(cell: NotebookNode) -> bool:
    """Whether this is one of the course's cells, and nobody has edited it."""
    return cell.metadata.get("seal") == _fingerprint(cell)


def reword(cell: NotebookNode, change: Callable[[str], str]) -> None:
    """Make one change to a cell's prose and to its other wordings. This is not an edit."""
    was_as_built = is_as_built(cell)
    if cell.cell_type == "markdown":
        cell.source = change(cell.source)
    if was_as_built:
        if "page" in cell.metadata:
            cell.metadata["page"] = change(cell.metadata["page"])
        if "slides" in cell.metadata:
            cell.metadata["slides"] = [change(slide) for slide in cell.metadata["slides"]]
        seal(cell)


def drop_mentions_of_solutions(cells: Iterable[NotebookNode]) -> None:
    """Remove the lines of prose that are marked as true only where the solutions are at hand."""
    for cell in cells:
        reword(cell, lambda text: _MENTION.sub("", text))


def _fingerprint(cell: NotebookNode) -> str:
    return sha256(cell.source.strip().encode("utf-8", "replace")).hexdigest()[:8]
