"""Turn a notebook's cells into HTML, through nbconvert."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from traitlets.config import Config

from dtlib.command.installing import INSTALL_TAG
from dtlib.command.site.layouts import TEMPLATES

#: The tag of a cell that makes sense only in a running notebook.
NOTEBOOK_ONLY = "notebook-only"

# No widgets and no scripts: those need a kernel or the network. Their still forms are shown.
_FORMATS = "text/html text/markdown image/svg+xml text/latex image/png image/jpeg text/plain"
_CODE_OR_FORMULA = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\\[\\$`]"
    r"|(?P<formula>\$\$.+?\$\$|\$(?:\\.|[^\\$\n]|\n(?!\n))+\$)",
    re.DOTALL,
)


def as_html(notebook: NotebookNode, cells: Iterable[NotebookNode]) -> BeautifulSoup:
    """A section for each of these cells, less what serves only a running notebook."""
    unwanted = {INSTALL_TAG, NOTEBOOK_ONLY}
    kept = [
        NotebookNode(cell, id=f"cell-{number}")  # a deck may show one cell twice
        for number, cell in enumerate(cells)
        if unwanted.isdisjoint(cell.metadata.get("tags", []))
    ]
    chosen = NotebookNode(notebook, cells=kept, nbformat_minor=5)
    html = BeautifulSoup(_exporter().from_notebook_node(chosen)[0], "html.parser")
    for still in html.select(".output:has(> .dtlib-still)"):
        still.decompose()
    return html


@cache
def _exporter() -> HTMLExporter:
    return _CellExporter()


class _CellExporter(HTMLExporter):
    """Writes the cells alone, with no page around them."""

    def __init__(self) -> None:
        super().__init__(
            config=Config({"NbConvertBase": {"display_data_priority": _FORMATS.split()}}),
            template_name="base",
            template_file="cells.html.j2",
            extra_template_paths=[str(TEMPLATES)],
            exclude_anchor_links=False,
            anchor_link_text="",
        )

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        """Set formulas aside first, as JupyterLab does, or the bars of |D| would split a table."""
        formulas = []

        def set_aside(found: re.Match[str]) -> str:
            if found[0] == r"\$":
                return "<span>&#36;</span>"  # MathJax pairs no dollar signs across elements
            if not found["formula"]:
                return found[0]
            formulas.append(escape(found[0]))
            return f"@@formula{len(formulas) - 1}@@"

        html = super().markdown2html(context, _CODE_OR_FORMULA.sub(set_aside, source))
        return re.sub(r"@@formula(\d+)@@", lambda mark: formulas[int(mark[1])], html)
