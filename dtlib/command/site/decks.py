"""A notebook as a deck: its cells in the order shown, each tagged with its part on a slide.

A course's cell carries the slides that were composed for it. Any other cell is shown itself, as
its Slide Type or its tags say. `assets/paging.js` lays the result out.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from dtlib.command.audience import is_private, is_solution, slide_type
from dtlib.command.site import exercises, layouts
from dtlib.command.site.conversion import NOTEBOOK_ONLY, as_html
from dtlib.command.wordings import is_as_built
from dtlib.language import _

#: A line of a composed slide that shows a code cell's output, or the part of the cell it names.
EXHIBIT = re.compile(r"^!\[\[(\w+)(?: (code|picture|text))?\]\]$", re.MULTILINE)
#: What follows this line waits for a key, and what follows that one is for the speaker.
PAUSE, ASIDE = "\n. . .\n", "\n???\n"

_ROLES = ("skip", "notes", "slide", "fragment")


def body(notebook: NotebookNode, with_notes: bool) -> BeautifulSoup:
    is_composed = any("slides" in cell.metadata for cell in notebook.cells)
    cells = _composed(notebook.cells) if is_composed else _as_marked(notebook.cells)
    unwanted = {"skip"} if with_notes else {"skip", "notes"}
    shown = [
        exercises.without_stubs(cell, with_forms=False) if cell.cell_type == "code" else cell
        for cell in cells
        if _role(cell) not in unwanted
    ]
    return as_html(notebook, shown)


def render(cells: BeautifulSoup, **entry: str) -> bytes:
    for picture in cells.select("a.picture"):
        del picture["href"]  # a click enlarges it, and stays in the deck
    words = {
        "contents": _("All lessons"),
        "page": _("Read as a page"),
        "notes": _("Speaker notes"),
        "back": _("Previous slide"),
        "on": _("Next slide"),
    }
    has_notes = bool(cells.select_one("[data-tags~=notes]"))
    return layouts.render("slides", cells=str(cells), words=words, has_notes=has_notes, **entry)


def name_of(cell: NotebookNode) -> str | None:
    """The name by which a composed slide shows this cell."""
    return cell.metadata.get("name") or cell.metadata.get("figure")


def _role(cell: NotebookNode) -> str | None:
    """A cell's Slide Type or, failing that, what its tags say. A private cell is a note."""
    if kind := slide_type(cell):
        return "slide" if kind == "subslide" else kind
    tagged = next((role for role in ("skip", "slide") if role in _tags(cell)), None)
    return tagged or ("notes" if is_private(cell) else None)


def _continuing(cell: NotebookNode) -> str | None:
    """The role of an unmarked cell that goes on with a slide. An answer waits for a key."""
    return "fragment" if is_solution(cell) else None


def _tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def _cast(cell: NotebookNode, role: str | None, *tags: str) -> NotebookNode:
    """A copy of the cell with this role, whatever it had."""
    cast = deepcopy(cell)
    kept = [tag for tag in _tags(cell) if tag not in _ROLES]
    cast.metadata["tags"] = list(dict.fromkeys([*kept, *tags, *([role] if role else [])]))
    cast.metadata["slideshow"] = {"slide_type": role or "-"}
    return cast


def _as_marked(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Each cell itself. If nothing says where slides start, headings do."""
    is_marked = any(_role(cell) == "slide" for cell in cells)
    for cell in cells:
        starts = not is_marked and cell.cell_type == "markdown" and cell.source.startswith("#")
        yield _cast(cell, _role(cell) or ("slide" if starts else _continuing(cell)))


def _composed(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The composed slides, and between them the cells that a lecturer added, edited or marked."""
    showable = [cell for cell in cells if _role(cell) not in ("skip", "notes")]
    named = {name: cell for cell in reversed(showable) if (name := name_of(cell))}
    exhibited = {name for cell in cells for name, _part in _exhibits(cell)}
    prose: list[NotebookNode] = []  # since the last slide: the next slides' notes
    follows_own = False
    for cell, is_replaced in zip(cells, _reworded(cells), strict=True):
        role, tags = _role(cell), _tags(cell)
        is_exhibit = name_of(cell) in exhibited and named.get(name_of(cell) or "") is cell
        if "navigation" in tags:
            yield _cast(cell, role)
        elif role == "skip":
            continue
        elif role or is_replaced or not (is_as_built(cell) or is_exhibit):
            if role or not is_exhibit:
                yield _cast(cell, role or (_continuing(cell) if follows_own else "slide"))
            follows_own = follows_own or role != "notes"
            for name, part in dict.fromkeys(_exhibits(cell)):  # in place of the cell's slides
                if name in named and role != "notes" and not _role(named[name]):
                    yield _exhibit(named[name], part, None)
        else:
            if cell.cell_type == "markdown" and NOTEBOOK_ONLY not in tags:
                prose.append(_prose(cell.metadata.get("page", cell.source), "notes"))
            for slide in cell.metadata.get("slides", []):
                if all(name in named for name, _part in EXHIBIT.findall(slide)):
                    yield from _slide(slide, named)
                    yield from prose
                    follows_own = False
            if "slides" in cell.metadata:
                prose = []
    yield from prose


def _reworded(cells: list[NotebookNode]) -> Iterator[bool]:
    """For each cell, whether it is prose or slides between an edit and the slides that retell it.

    A new section ends the stretch too.
    """
    is_edited = False
    for cell in cells:
        is_prose = cell.cell_type == "markdown" and "seal" in cell.metadata and not _role(cell)
        if is_prose:
            is_edited = not is_as_built(cell) or (is_edited and not cell.source.startswith("#"))
        yield is_edited and (is_prose or "slides" in cell.metadata)
        is_edited = is_edited and "slides" not in cell.metadata


def _exhibits(cell: NotebookNode) -> list[tuple[str, str]]:
    return EXHIBIT.findall("\n".join(cell.metadata.get("slides", [])))


def _slide(slide: str, named: Mapping[str, NotebookNode]) -> Iterator[NotebookNode]:
    shown, _mark, aside = slide.partition(ASIDE)
    for number, beat in enumerate(shown.split(PAUSE)):
        role: str | None = "fragment" if number else "slide"
        for piece in re.split(r"^(!\[\[.+\]\])$", beat, flags=re.MULTILINE):
            if exhibit := EXHIBIT.fullmatch(piece):
                yield _exhibit(named[exhibit[1]], exhibit[2], role)
            elif piece.strip():
                yield _prose(piece, role)
            else:
                continue
            role = None
    if aside:
        yield _prose(aside, "notes", "aside")


def _prose(text: str, role: str | None, *tags: str) -> NotebookNode:
    return _cast(new_markdown_cell(text.strip()), role, *tags)


def _exhibit(cell: NotebookNode, part: str | None, role: str | None) -> NotebookNode:
    exhibit = _cast(cell, role)
    if cell.cell_type != "code":
        return exhibit
    exhibit.metadata["tags"] = [tag for tag in _tags(exhibit) if tag != "hide-code"]
    if part == "code":
        exhibit.outputs = []
    else:
        exhibit.source = ""
    if part in ("picture", "text"):
        wanted = part == "picture"
        exhibit.outputs = [output for output in exhibit.outputs if _draws(output) == wanted]
    return exhibit


def _draws(output: NotebookNode) -> bool:
    return any(kind.startswith("image/") for kind in output.get("data", {}))
