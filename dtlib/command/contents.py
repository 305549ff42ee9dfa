"""Which files are the course, among whatever else has gathered in `notebooks/`.

The wheel's build runs this file too, so it imports only the standard library.
"""

import os
import re
from pathlib import Path


def lessons(edition: Path) -> list[Path]:
    """The lessons in order. Unlike a student's own notebook, a lesson has its solutions."""
    return [
        path
        for path in sorted(edition.glob("*.ipynb"))
        if re.fullmatch(r"\d\d_\w+", path.stem) and solution_of(path).is_file()
    ]


def notebooks(edition: Path, solutions: bool) -> list[Path]:
    """The lessons, and then their solutions if those are wanted."""
    found = lessons(edition)
    return found + [solution_of(path) for path in found if solutions]


def sample_data(edition: Path) -> list[Path]:
    """`data/README.md` and the files that it names in backticks. Any other is somebody's own."""
    readme = edition / "data" / "README.md"
    if not readme.is_file():
        return []
    text = readme.read_bytes()
    named = [path for path in readme.parent.iterdir() if b"`%b`" % os.fsencode(path.name) in text]
    return [readme, *sorted(named)]


def course_files(edition: Path, solutions: bool) -> list[Path]:
    """Everything that one language's copy of the course holds."""
    return notebooks(edition, solutions) + sample_data(edition)


def solution_of(lesson: Path) -> Path:
    return lesson.parent / "solutions" / lesson.name
