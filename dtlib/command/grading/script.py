"""What is run for a submission: the student's own cells, and the lab's checks among them."""

from dtlib.command.grading.cells import Cell
from dtlib.command.grading.masters import CHECK, Master

#: Each item is a cell to run, or the number of a step to check.
Script = list[Cell | str]


def script_for(cells: list[Cell], master: Master) -> Script:
    """Each step is checked where the student last checked it, and has a second try at the end.

    So neither a later experiment that spoils a name nor a helper further down costs anything.
    """
    last_check = {number: cell for cell in cells for number in CHECK.findall(cell.source)}
    not_needed = {cell.source for cell in master.tests.values()} | {
        cell.source for cell in master.cells if "demonstration" in cell.metadata.get("tags", [])
    }
    script: Script = []
    for cell in cells:
        if cell.source.strip() not in not_needed:
            script += cell.definitions() if cell.is_demonstration else [cell]
        script += [number for number in master.tests if last_check.get(number) is cell]
    return [*script, *master.tests]


def altered_tests(cells: list[Cell], master: Master) -> list[str]:
    """The steps whose test cell is no longer there as it was handed out."""
    sources = {cell.source.strip() for cell in cells}
    return [number for number, test in master.tests.items() if test.source not in sources]
