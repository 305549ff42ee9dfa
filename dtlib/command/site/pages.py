"""A notebook as a page to read."""

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from dtlib.command.site import layouts
from dtlib.command.site.conversion import as_html
from dtlib.command.wordings import is_as_built
from dtlib.language import _


def body(notebook: NotebookNode) -> BeautifulSoup:
    cells = [
        NotebookNode(cell, source=cell.metadata["page"])
        if "page" in cell.metadata and is_as_built(cell)
        else cell
        for cell in notebook.cells
    ]
    return as_html(notebook, cells)


def render(cells: BeautifulSoup, entry: dict[str, str], entries: list[dict[str, str]]) -> bytes:
    words = {"contents": _("All lessons"), "slides": _("Slides")}
    return layouts.render("page", cells=str(cells), words=words, **entry)
