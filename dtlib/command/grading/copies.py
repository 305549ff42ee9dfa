"""Find submissions whose answers are the same but for names, comments and layout."""

from collections.abc import Iterable
from itertools import combinations

from dtlib.classroom.labs.likeness import Shape, shape
from dtlib.command.grading.cells import Cell
from dtlib.command.grading.submissions import Submission

LEAST_SHARED = 60  # parts of syntax: a short function or two may well agree by chance
LEAST_SHARE = 0.8  # of each one's own code, so that changing one step does not hide a copy


def copies(submissions: list[Submission]) -> dict[Submission, dict[Submission, float]]:
    """For each submission, the others that have its answers, and what share of them."""
    answers = {
        work: _shapes(work.cells) - _shapes(Cell(cell.source) for cell in work.master.cells)
        for work in submissions
        if work.master
    }
    found: dict[Submission, dict[Submission, float]] = {work: {} for work in submissions}
    for one, other in combinations(answers, 2):
        longer = max(_size(answers[one]), _size(answers[other]))
        shared = _size(answers[one] & answers[other])
        if shared >= max(LEAST_SHARED, LEAST_SHARE * longer):
            found[one][other] = found[other][one] = shared / longer
    return found


def _shapes(cells: Iterable[Cell]) -> set[Shape]:
    return {shape(function) for cell in cells for function in cell.functions.values()}


def _size(shapes: set[Shape]) -> int:
    return sum(map(len, shapes))
