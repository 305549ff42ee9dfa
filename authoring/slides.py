"""Move the slides of a source into the metadata of its cells, where the export finds them."""

import re
from collections.abc import Iterable

from nbformat import NotebookNode

from authoring.editions import SourceError
from dtlib.command.site.conversion import NOTEBOOK_ONLY
from dtlib.command.site.decks import EXHIBIT, name_of


def attach(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    """The cells that are not slides, each holding the slides that came after it."""
    kept: list[NotebookNode] = []
    for cell in cells:
        if not _has_tag(cell, "slide"):
            kept.append(cell)
        elif not kept or _has_tag(kept[-1], "hidden"):
            raise SourceError(f"A slide must follow a cell that is not hidden:\n{cell.source}")
        elif not re.match("##? ", cell.source):
            raise SourceError(f"A slide starts with its heading:\n{cell.source}")
        else:
            slides = re.split(r"\n+(?=## )", cell.source)
            kept[-1].metadata.setdefault("slides", []).extend(slides)
    _require_exhibits(kept)
    return kept


def _require_exhibits(cells: list[NotebookNode]) -> None:
    names = [name_of(cell) for cell in cells if not _has_tag(cell, "hidden", NOTEBOOK_ONLY)]
    for slide in (slide for cell in cells for slide in cell.metadata.get("slides", [])):
        exhibits = EXHIBIT.findall(slide)
        if len(exhibits) != slide.count("![["):
            raise SourceError(f"Write ![[name]] alone on its line:\n{slide}")
        for name, _part in exhibits:
            if names.count(name) != 1:
                raise SourceError(f'Exactly one cell that is exported must have name="{name}".')


def _has_tag(cell: NotebookNode, *tags: str) -> bool:
    return not set(tags).isdisjoint(cell.metadata.get("tags", []))
