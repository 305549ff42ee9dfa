"""`dtcourse copy`: put one language's edition in a folder."""

from pathlib import Path

import nbformat

from dtlib.classroom.editions import edition_folder
from dtlib.command import contents, wordings
from dtlib.command.folders import (
    read_notebook,
    read_record,
    require_notebooks,
    require_room,
    write_files,
)
from dtlib.command.installing import install_cell
from dtlib.language import get_language


def copy(folder: Path, solutions: bool = False, address: str | None = None) -> None:
    """Write or update a copy. It keeps the solutions that it has, and its address."""
    require_room(folder)
    address = read_record(folder).get("install") or "" if address is None else address
    first_cells = [install_cell(address)] if address else []
    edition = edition_folder(get_language())
    lessons = contents.lessons(edition)
    require_notebooks(lessons, edition)

    files = {}
    for lesson in lessons:
        solved = contents.solution_of(lesson)
        is_solved = solutions or (folder / solved.relative_to(edition)).is_file()
        for path in (lesson, solved) if is_solved else (lesson,):
            notebook = read_notebook(path)
            if not is_solved:
                wordings.drop_mentions_of_solutions(notebook.cells)
            notebook.cells[:0] = first_cells
            files[path] = (nbformat.writes(notebook) + "\n").encode()
    files |= {path: path.read_bytes() for path in contents.sample_data(edition)}
    write_files(folder, {path.relative_to(edition): files[path] for path in files}, install=address)
