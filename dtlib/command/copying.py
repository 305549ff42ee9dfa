"""`dtcourse copy`: put one language's edition in a folder."""

from contextlib import suppress
from pathlib import Path

import nbformat

from dtlib.classroom.editions import edition_folder
from dtlib.command import CommandError, choosing, contents, wordings
from dtlib.command.folders import (
    read_notebook,
    read_record,
    require_notebooks,
    require_room,
    write_files,
)
from dtlib.command.installing import install_cell
from dtlib.command.workflow import WORKFLOW, reaches, workflow
from dtlib.language import _, get_language


def copy(
    folder: Path,
    solutions: bool = False,
    address: str | None = None,
    choice: list[str] | None = None,
    ci: bool = False,
) -> None:
    """Write or update a copy. It keeps its solutions, address, lessons and workflow."""
    require_room(folder)
    record = read_record(folder)
    if "export" in record:
        message = _("{folder} holds an export. Put the notebooks in a folder of their own.")
        raise CommandError(message.format(folder=folder))
    address = str(record.get("install") or "") if address is None else address
    edition = edition_folder(get_language())
    course = contents.lessons(edition)
    require_notebooks(course, edition)
    lessons = remembered_lessons(folder) if choice is None else choosing.chosen(choice, course)
    names = [lesson.stem for lesson in lessons] if lessons != course else []

    def name(path: Path) -> Path:
        return path.relative_to(edition)

    solved = [contents.solution_of(lesson) for lesson in lessons]
    solved = [path for path in solved if solutions or (folder / name(path)).is_file()]
    wanted = [*lessons, *solved, *contents.labs(edition, lessons)]
    files = {name(path): _adapted(path, wanted, course, address, names) for path in wanted}
    files |= {name(path): path.read_bytes() for path in contents.sample_data(edition)}
    if ci or ((folder / WORKFLOW).exists() and reaches(address, folder)):
        files[WORKFLOW] = workflow(address, folder)
    everything = [] if choice is None else contents.course_files(edition, solutions=True)
    unchosen = [name(path) for path in everything if name(path) not in files]
    write_files(folder, files, unchosen, install=address, lessons=names)

    for path in unchosen:
        if (folder / path).exists():
            print(_("Kept {path}, which is not chosen but may hold your work.").format(path=path))
    for path in contents.spoilt_labs(edition):
        print(_("{path} has been worked on, so it is not handed out.").format(path=path))
    if ci:
        message = _("Make {folder} the top of a GitHub repository, and every push is checked.")
        print(message.format(folder=folder))


def remembered_lessons(folder: Path) -> list[Path]:
    """The course's lessons that were chosen for this folder, which by default are all."""
    course = contents.lessons(edition_folder(get_language()))
    names = read_record(folder).get("lessons")
    for lesson in course:
        if names is None:  # a hand-out often loses its hidden files on the way
            with suppress(CommandError, OSError):
                names = (
                    read_notebook(folder / lesson.name).metadata.get("course", {}).get("lessons")
                )
                break
    return [x for x in course if isinstance(names, list) and x.stem in names] or course


def _adapted(
    path: Path, present: list[Path], course: list[Path], address: str, choice: list[str]
) -> bytes:
    notebook = read_notebook(path)
    if path.parent.name != "solutions" and contents.solution_of(path) not in present:
        wordings.drop_mentions_of_solutions(notebook.cells)
    choosing.mend_links(notebook, path, present, course)
    if address:
        notebook.cells.insert(0, install_cell(address))
    if choice:
        notebook.metadata["course"] = {**notebook.metadata.get("course", {}), "lessons": choice}
    return (nbformat.writes(notebook) + "\n").encode()
