"""The labs as they were handed out, against which work is marked."""

import re
from dataclasses import dataclass
from functools import cache

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from dtlib.classroom.editions import edition_folder
from dtlib.classroom.labs.checks import steps_of
from dtlib.command.contents import labs, spoilt_labs
from dtlib.command.folders import read_notebook
from dtlib.language import LANGUAGES

CHECK = re.compile(r"""check_step\(\s*["'](\d+\.\d+)["']""")


@dataclass(frozen=True, eq=False)
class Master:
    """One lab in one language."""

    lab: int
    language: str
    title: str
    cells: list[NotebookNode]
    tests: dict[str, NotebookNode]  # by the step's number, such as "1.3"
    functions: dict[str, str]  # the name that each step asks for
    by_hand: float  # the points for a report, which no program can mark

    @property
    def set_up(self) -> str:
        return next(cell.source for cell in self.cells if cell.cell_type == "code")

    @property
    def maximum(self) -> float:
        return self.by_hand + sum(map(points, self.tests.values()))


def points(cell: NotebookNode) -> float:
    return float(cell.metadata.nbgrader.points)


@cache
def masters() -> list[Master]:
    return [
        _master(read_notebook(path))
        for language in LANGUAGES
        for path in labs(edition_folder(language)) + spoilt_labs(edition_folder(language))
    ]


def _master(notebook: NotebookNode) -> Master:
    course, graded = notebook.metadata.course, list(filter(is_grade, notebook.cells))
    return Master(
        lab=course.lab,
        language=course.language,
        title=notebook.cells[0].source.splitlines()[0].removeprefix("# "),
        cells=notebook.cells,
        tests={CHECK.findall(cell.source)[0]: cell for cell in graded if not is_solution(cell)},
        functions={number: step.name for number, step in steps_of(course.lab).items()},
        by_hand=sum(points(cell) for cell in graded if is_solution(cell)),
    )
