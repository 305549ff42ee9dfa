"""Which files are the course, among whatever else has gathered in `notebooks/`.

The wheel's build runs this file too, so it imports only the standard library.
"""

import json
import os
import re
from hashlib import sha256
from pathlib import Path

#: The lesson that each lab follows.
LAB_AFTER = {1: "05", 2: "13", 3: "13", 4: "14", 5: "15", 6: "20"}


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


def labs(edition: Path, chosen: list[Path] | None = None) -> list[Path]:
    """The open labs, or those that follow a choice of lessons. Their solutions are never listed."""
    found = [path for path in _named_as_labs(edition) if _is_open(path)]
    if chosen is None or chosen == lessons(edition):
        return found
    numbers = {lesson.name[:2] for lesson in chosen}
    return [path for path in found if LAB_AFTER.get(int(path.name[3])) in numbers]


def spoilt_labs(edition: Path) -> list[Path]:
    """The labs that are left out because they may now hold answers."""
    return [path for path in _named_as_labs(edition) if not _is_open(path)]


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
    return notebooks(edition, solutions) + labs(edition) + sample_data(edition)


def solution_of(lesson: Path) -> Path:
    return lesson.parent / "solutions" / lesson.name


def _named_as_labs(edition: Path) -> list[Path]:
    """In a checkout, a lab has its solutions, unlike somebody's copy of it."""
    is_checkout = (edition / "labs" / "solutions").is_dir()
    return [
        path
        for path in sorted(edition.glob("labs/*.ipynb"))
        if re.fullmatch(r"lab\d_\w+", path.stem)
        and (solution_of(path).is_file() or not is_checkout)
    ]


def _is_open(lab: Path) -> bool:
    """Whether it is as the build left it for students, with nothing filled in."""
    try:
        notebook = json.loads(lab.read_bytes())
        sources = ["".join(cell["source"]) for cell in notebook["cells"]]
        seal = notebook["metadata"].get("course", {}).get("seal")
    except (ValueError, KeyError, TypeError):
        return False
    is_solved = any("BEGIN SOLUTION" in source for source in sources)
    return not is_solved and seal in (None, seal_of(sources))


def seal_of(sources: list[str]) -> str:
    """A fingerprint of what a notebook's cells say."""
    return sha256(json.dumps(sources).encode()).hexdigest()[:16]
