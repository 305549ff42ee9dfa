"""Turn a notebook's cells into HTML, through nbconvert."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment
from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from traitlets.config import Config

from dtlib.command.installing import INSTALL_TAG
from dtlib.command.site.layouts import TEMPLATES
from dtlib.language import _

#: The tag of a cell that makes sense only in a running notebook.
NOTEBOOK_ONLY = "notebook-only"

# No widgets and no scripts: those need a kernel or the network. Their still forms are shown.
_FORMATS = "text/html text/markdown image/svg+xml text/latex image/png image/jpeg text/plain"
_CODE_OR_FORMULA = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\\[\\$`]"
    r"|(?P<formula>\$\$.+?\$\$|\$(?:\\.|[^\\$\n]|\n(?!\n))+\$)",
    re.DOTALL,
)
# As in JupyterLab, a comment that starts a line and is never closed takes the rest of its cell.
_CODE_OR_COMMENT = re.compile(
    r"(?P<code>^ *(?P<fence>```|~~~).*?^ *(?P=fence)|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks))"
    r"|<!--.*?-->|^ *<!--(?!.*-->).*",
    re.DOTALL | re.MULTILINE,
)
_UNWANTED = {INSTALL_TAG, NOTEBOOK_ONLY}


def as_html(notebook: NotebookNode, cells: Iterable[NotebookNode]) -> BeautifulSoup:
    """A section for each of these cells, less what serves only a running notebook."""
    kept = [
        NotebookNode(cell, id=f"cell-{number}")  # a deck may show one cell twice
        for number, cell in enumerate(cells)
        if _UNWANTED.isdisjoint(cell.metadata.get("tags", []))
    ]
    chosen = NotebookNode(notebook, cells=kept, nbformat_minor=5)
    html = BeautifulSoup(_exporter().from_notebook_node(chosen)[0], "html.parser")
    for still in html.select(".output:has(> .dtlib-still)"):
        still.decompose()
    for comment in html.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    return html


def losses(notebook: NotebookNode) -> Iterator[str]:
    """A sentence for each raw cell and output that only Jupyter can show."""
    for cell in notebook.cells:
        if not _UNWANTED.isdisjoint(cell.metadata.get("tags", [])):
            continue
        kinds = [kind for output in cell.get("outputs", []) for kind in _lost_formats(output)]
        raw = cell.metadata.get("raw_mimetype", "") if cell.cell_type == "raw" else ""
        if raw not in ("", "text/html"):
            kinds.append(raw)
        if kinds:
            message = _("The export cannot show the {kind} of the cell that starts: {start}")
            yield message.format(kind=kinds[0], start=cell.source.strip().partition("\n")[0][:60])


def _lost_formats(output: NotebookNode) -> list[str]:
    """The forms of an output, if the export has nothing to show for them but plain text."""
    rich = [kind for kind in output.get("data", {}) if kind != "text/plain"]
    return [] if set(rich) & set(_FORMATS.split()) else rich


def _with_attachments(html: str, cell: NotebookNode) -> str:
    """Embed what was pasted into the cell. The address of one that is gone stays as it is."""
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.find_all(True):
        for attribute, address in element.attrs.items():
            scheme, _colon, name = str(address).partition(":")
            attached = cell.get("attachments", {})
            forms = attached.get(name) or attached.get(unquote(name))
            if scheme == "attachment" and forms:
                kind, content = next(iter(forms.items()))
                if content.lstrip().startswith("<"):  # an SVG may be kept as text
                    content = b64encode(content.encode()).decode()
                element[attribute] = f"data:{kind};base64,{content}"
    return str(soup)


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

        source = _CODE_OR_COMMENT.sub(lambda found: found["code"] or "<!-- -->", source)
        # nbconvert would embed only some attachments, and stop at one that is gone.
        source = _CODE_OR_FORMULA.sub(set_aside, source).replace("attachment:", "dtlibattached:")
        html = super().markdown2html(context, source).replace("dtlibattached:", "attachment:")
        if "attachment:" in html:
            html = _with_attachments(html, context.get("cell", {}))
        return re.sub(r"@@formula(\d+)@@", lambda mark: formulas[int(mark[1])], html)
