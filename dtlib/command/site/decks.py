"""A notebook as a deck of slides."""

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from dtlib.command.site import layouts
from dtlib.command.site.conversion import as_html
from dtlib.language import _


def body(notebook: NotebookNode, with_notes: bool) -> BeautifulSoup:
    return as_html(notebook, notebook.cells)


def render(cells: BeautifulSoup, **entry: str) -> bytes:
    words = {
        "contents": _("All lessons"),
        "page": _("Read as a page"),
        "back": _("Previous slide"),
        "on": _("Next slide"),
    }
    return layouts.render("slides", cells=str(cells), words=words, **entry)
