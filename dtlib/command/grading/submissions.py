"""Find what was handed in, read it, and recognise its lab. Nothing here writes a file."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dtlib.command.grading.cells import Cell
from dtlib.command.grading.masters import CHECK, Master, masters
from dtlib.command.grading.notes import Note
from dtlib.language import N_

MOST_MEGABYTES, MOST_CODE = 200, 500_000  # of a file with its saved outputs; characters


class StepMark(NamedTuple):
    earned: float = 0
    text: str = ""
    was_handed_over: bool = False


@dataclass(eq=False)
class Submission:
    file: Path  # within the folder
    master: Master | None = None
    cells: list[Cell] = field(default_factory=list)  # only code, and none of its saved outputs
    notes: list[Note] = field(default_factory=list)
    verdicts: dict[str, StepMark] = field(default_factory=dict)  # by the step's number
    could_not_run: bool = False  # through no fault of the student's

    @property
    def student(self) -> str:
        """The file's name or, where a lab has kept its own name, its folder's."""
        is_labs_name = self.file.parent.name and re.match(r"lab\d_", self.file.name)
        return readable(self.file.parent if is_labs_name else self.file.with_suffix(""))

    @property
    def score(self) -> float:
        return sum(verdict.earned for verdict in self.verdicts.values())

    def verdict(self, step: str) -> StepMark:
        return self.verdicts.get(step, StepMark())


def readable(path: Path) -> str:
    """The path as text, even if an archive has left it with bytes of another encoding."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def files_in(folder: Path) -> list[Path]:
    """Every file at any depth, but for checkpoints and other hidden things."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(path.relative_to(folder) for path in found)


def read(folder: Path, file: Path) -> Submission:
    """The submission. If it cannot be marked it has no master, and a note says why."""
    path = folder / file
    try:
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            message = N_("The file is over {limit} MB. Clear its outputs, and hand it in again.")
            return Submission(file, notes=[Note(message, limit=MOST_MEGABYTES)])
        # Not with nbformat, which refuses a whole notebook for a flaw that marking can ignore.
        notebook = json.loads(path.read_bytes() if path.is_file() else b"")
        cells = [
            Cell(_source(cell), place, "demonstration" in str(_part(cell, "metadata", "tags")))
            for place, cell in enumerate(notebook["cells"], start=1)
            if cell["cell_type"] == "code"
        ]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Submission(file, notes=[Note(N_("The file cannot be read as a notebook."))])
    if sum(len(cell.source) for cell in cells) > MOST_CODE:
        message = N_("The notebook has over {limit:,} characters of code, and was not run.")
        return Submission(file, notes=[Note(message, limit=MOST_CODE)])
    if master := _recognise(cells, _part(notebook, "metadata", "course")):
        return Submission(file, master, cells)
    return Submission(file, notes=[Note(N_("The notebook is not one of the labs."))])


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell.get("source") or "").encode(errors="replace").decode()


def _part(whole: Any, *keys: str) -> Any:
    for key in keys:
        whole = whole.get(key) if isinstance(whole, dict) else None
    return whole


def _recognise(cells: list[Cell], course: Any) -> Master | None:
    """Mostly by the code, since hosted notebooks lose their metadata."""
    sources = {cell.source.strip() for cell in cells}
    checked = set(CHECK.findall("\n".join(sources)))
    defined = {name for cell in cells for name in cell.functions}

    def signs_of_lab(master: Master) -> tuple[float, ...]:
        return (
            len(checked & master.tests.keys()),
            _part(course, "lab") == master.lab,
            len(defined & {*master.functions.values()}),
        )

    def signs_of_language(master: Master) -> tuple[float, ...]:
        shared = sum(cell.source in sources for cell in master.cells)
        return _part(course, "language") == master.language, shared

    best = max(masters(), key=lambda master: signs_of_lab(master) + signs_of_language(master))
    return best if any(signs_of_lab(best)) else None
