"""A notebook as a page to read."""

import ast
import re
from collections import Counter
from posixpath import dirname

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from dtlib.command.site import exercises, fitting, layouts
from dtlib.command.site.conversion import as_html
from dtlib.command.wordings import is_as_built
from dtlib.language import _

#: The tag that a page gives to the cell whose picture suits the front page.
COVER = "cover"

_SET_UP = "set-up"
_ONLY_LINKS = re.compile(r"---(\n\n\w+[:：] ?\[[^\n]+\]\(\w+\.ipynb\))*")


def body(notebook: NotebookNode) -> BeautifulSoup:
    kept = [cell for cell in notebook.cells if not _links_to_neighbours(cell)]
    cells = as_html(notebook, map(_for_reading, kept))
    _fold_code(cells)
    _fold_answers_to_guesses(cells)
    fitting.fit(cells)
    return cells


def render(cells: BeautifulSoup, entry: dict[str, str], entries: list[dict[str, str]]) -> bytes:
    """The page of `entry`, with links to its neighbours among the export's `entries`."""
    shelf = [other for other in entries if dirname(other["page"]) == dirname(entry["page"])]
    place = shelf.index(entry)
    words = {
        "contents": _("All lessons"),
        "slides": _("Slides"),
        "solutions": _("Solutions"),
        "before": _("Previous"),
        "after": _("Next"),
    }
    return layouts.render(
        "page",
        cells=_with_sections(cells),
        before=shelf[place - 1] if place else None,
        after=shelf[place + 1] if place + 1 < len(shelf) else None,
        solved=solution_of(entry, entries),
        words=words | fitting.words(),
        **entry,
    )


def solution_of(entry: dict[str, str], entries: list[dict[str, str]]) -> dict[str, str] | None:
    folder, slash, name = entry["page"].rpartition("/")
    solved = f"{folder}{slash}solutions/{name}"
    return next((other for other in entries if other["page"] == solved), None)


def _links_to_neighbours(cell: NotebookNode) -> bool:
    """A page has its own such links, since the export may hold other lessons than the course."""
    return "navigation" in cell.metadata.get("tags", []) and bool(
        _ONLY_LINKS.fullmatch(cell.source)
    )


def _for_reading(cell: NotebookNode) -> NotebookNode:
    """A cell in its page's wording. The notebook's own is left as it is, for the slides."""
    tags = list(cell.metadata.get("tags", []))
    if "page" in cell.metadata and is_as_built(cell):
        cell = NotebookNode(cell, source=cell.metadata["page"])
    if cell.cell_type != "code":
        return cell
    tags += [_SET_UP] if _is_set_up(exercises.parsed(cell.source)) else []
    cell = exercises.without_stubs(cell, with_forms=True)
    if "your-table" in tags and is_as_built(cell):
        note = _("This page shows the sample table. To try your own, use the notebook.")
        cell = NotebookNode(cell, outputs=[*cell.outputs, exercises.note(note)])
    tags += [COVER] if cell.metadata.get("figure") == "path" else []
    return NotebookNode(cell, metadata=NotebookNode(cell.metadata, tags=tags))


def _is_set_up(code: ast.Module) -> bool:
    """Whether the cell only imports, or is the one that starts a lesson."""
    others = [line for line in code.body if not isinstance(line, ast.Import | ast.ImportFrom)]
    starts = any(ast.unparse(line).startswith("dtlib.start(") for line in others)
    return len(others) < len(code.body) and (starts or not others)


def _fold_code(cells: BeautifulSoup) -> None:
    for code in cells.select(f"[data-tags~={_SET_UP}] > .input"):
        _fold(cells, [code], "folded", _("Set-up code"))
    for code in cells.select("[data-tags~=hide-code] > .input"):
        is_drawing = code.parent and code.parent.img
        _fold(cells, [code], "folded", _("Code for the picture") if is_drawing else _("Code"))


def _fold_answers_to_guesses(cells: BeautifulSoup) -> None:
    """Fold the outputs of a cell tagged `guess`, with the remark that follows them."""
    for cell in cells.select("[data-tags~=guess]"):
        if answer := list(cell.select(":scope > .output")):
            remark = cell.find_next_sibling("section")
            if remark and "markdown" in remark["class"] and not remark.select("h1, h2, h3, h4, hr"):
                answer.append(remark)
            _fold(cells, answer, "guessed", _("Show the answer"))


def _fold(cells: BeautifulSoup, parts: list[Tag], kind: str, label: str) -> None:
    fold = cells.new_tag("details", attrs={"class": kind})
    parts[0].insert_before(fold)
    fold.extend([cells.new_tag("summary", string=label), *parts])


def _with_sections(cells: BeautifulSoup) -> str:
    """The page's text, with a list of its sections before the first of them."""
    headings = cells.select(".markdown > h2[id]")
    if len(headings) > 1:
        taken = Counter[str]()
        for heading in headings:
            taken[name := str(heading["id"])] += 1
            heading["id"] = name if taken[name] == 1 else f"{name}-{taken[name]}"
        sections = [(heading["id"], heading.get_text()) for heading in headings]
        listed = layouts.render("sections", sections=sections, label=_("In this lesson"))
        headings[0].insert_before(BeautifulSoup(listed, "html.parser", from_encoding="utf-8"))
    return str(cells)
