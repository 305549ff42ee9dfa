"""Who an export is for, and which notebooks, cells and files are kept from them."""

import re
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from nbformat import NotebookNode

from dtlib.classroom.checking import IS_RIGHT
from dtlib.command import CommandError, saved_checks
from dtlib.command.folders import read_notebook
from dtlib.language import _

_BLANK = re.compile(
    r"^[^#\n]*(?<![\w\"'])\.\.\.(?![\"'])|^\s*(?:pass\b|raise NotImplementedError)|^\w+ = None",
    re.MULTILINE,
)
_MARKED_SOLUTION = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS)")  # as nbgrader and Otter mark them
_DEFINITION = re.compile(r"(?:\w\.|^ *(?:\w+ = )?)exercise\((?![^,]*,\s*sealed=)", re.MULTILINE)
_PRIVATE_TAGS = {"private", "notes", "remove-cell", "remove_cell"}  # the last two, Jupyter Book's
_SOLVED_WORD = r"(?:solutions?|solved|answers|answer[\W_]?key)"
_SOLVED_NAME = re.compile(
    rf"^{_SOLVED_WORD}(?![a-z])|(?<![a-z]){_SOLVED_WORD}(?:[\W\d_]|copy)*$|解答|答案", re.IGNORECASE
)


class Audience(IntEnum):
    """Each sees all that the one before it sees."""

    STUDENTS = 0
    WITH_SOLUTIONS = 1
    LECTURER = 2


def slide_type(cell: NotebookNode) -> str | None:
    """What JupyterLab's Slide Type is set to, if anything."""
    slideshow = cell.metadata.get("slideshow")
    kind = slideshow.get("slide_type") if isinstance(slideshow, dict) else None
    return kind if kind in ("slide", "subslide", "fragment", "skip", "notes") else None


def is_private(cell: NotebookNode) -> bool:
    return slide_type(cell) == "notes" or bool(_tags(cell) & _PRIVATE_TAGS)


def is_solution(cell: NotebookNode) -> bool:
    return bool(_tags(cell) & {"solution", "solutions"}) or _defines_exercise(cell)


def withhold_cells(readers: Audience, notebook: NotebookNode) -> int:
    """Remove the cells that are not for these readers, and count them."""
    kept, is_retold = [], False
    for cell in notebook.cells:
        if readers >= _first_to_see(cell):
            kept.append(cell)
        elif cell.cell_type == "markdown" and "seal" in cell.metadata:
            is_retold = is_retold or _first_to_see(cell) is Audience.LECTURER
        if is_retold and "slides" in cell.metadata:  # they sum up the course's prose before them
            cell.metadata["slides"], is_retold = [], False
    count = len(notebook.cells) - len(kept)
    notebook.cells = kept
    return count


def may_have(readers: Audience, name: Path) -> bool:
    """Whether a file may be published, going by its path from the notebooks' folder."""
    parts = [part.casefold() for part in name.parts if part != ".."]
    if any(part.startswith(".") or ".ipynb" in part for part in parts):
        return False
    if "solutions" in parts:
        if "labs" in parts[: parts.index("solutions")]:
            return False
        if readers < Audience.WITH_SOLUTIONS:
            return False
    return readers is Audience.LECTURER or "private" not in parts


def why_withheld(readers: Audience, path: Path, notebook: NotebookNode) -> str | None:
    """The reason to give for keeping a whole notebook from these readers, if there is one."""
    cells = [cell for cell in notebook.cells if readers >= _first_to_see(cell)]
    code = [cell for cell in cells if cell.cell_type == "code"]
    if "lab" in notebook.metadata.get("course", {}) or any(map(_uses_labs, code)):
        return _("It is a lab, and labs are handed out as notebooks.")
    if notebook.cells and not cells:
        return _("None of its cells is for students.")
    if readers >= Audience.WITH_SOLUTIONS:
        return None
    if _SOLVED_NAME.search(path.stem):
        return _("Its name says that it has solutions. If it has none, rename it.")
    if _is_copy_of_a_solution(path, notebook):
        return _("It is a copy of a notebook in the solutions folder.")
    if any(_MARKED_SOLUTION.search(cell.source) for cell in cells):
        return _("It has solutions or hidden tests, marked as for nbgrader.")
    has_blanks = any(_BLANK.search(cell.source) for cell in code)
    if filled := [cell for cell in code if _is_filled_in(cell, has_blanks)]:
        message = _(
            "It has answers filled in, first at {line}. To publish it, put back the ... and run "
            "it again, or tag each such cell: solution to hide it, worked-example to show it."
        )
        lines = filled[0].source.strip().splitlines() or [""]
        return message.format(line=next((x for x in lines if "check(" in x), lines[0]).strip())
    return None


def _tags(cell: NotebookNode) -> set[str]:
    """However they were typed: "Private" counts too."""
    return {tag.strip().casefold() for tag in cell.metadata.get("tags", [])}


def _first_to_see(cell: NotebookNode) -> Audience:
    if is_private(cell):
        return Audience.LECTURER
    return Audience.WITH_SOLUTIONS if is_solution(cell) else Audience.STUDENTS


def _defines_exercise(cell: NotebookNode) -> bool:
    """Whether the cell has the right answer to a lecturer's own exercise in plain sight."""
    return cell.cell_type == "code" and bool(_DEFINITION.search(cell.source))


def _uses_labs(cell: NotebookNode) -> bool:
    return "dtlib.classroom.labs" in cell.source


def _is_copy_of_a_solution(path: Path, notebook: NotebookNode) -> bool:
    """Whether it reads as a solved notebook does. A lesson with nothing to solve is no copy."""
    solved = path.parent / "solutions"
    if (solved / path.name).exists():
        return False
    for other in solved.glob("[!.]*.ipynb"):
        with suppress(CommandError, OSError):
            sources = [cell.source for cell in read_notebook(other).cells]
            if sources and sources == [cell.source for cell in notebook.cells]:
                return True
    return False


def _is_filled_in(cell: NotebookNode, notebook_has_blanks: bool) -> bool:
    """Whether the cell checks an answer that somebody has given, run since or not."""
    if "worked-example" in _tags(cell):
        return False
    if saved_checks.numbers_in(IS_RIGHT, [cell]):
        return True
    if "dtlib.check(" not in cell.source:
        return False
    if "exercise" in _tags(cell):
        return not _BLANK.search(cell.source)
    return not cell.outputs and not notebook_has_blanks
