"""What a lab's cells have that a lesson's do not: hints, and nbgrader's marks. See docs/labs.md."""

import re
from hashlib import md5
from typing import Any

from nbformat import NotebookNode, from_dict

from authoring.editions import Edition, SourceError
from dtlib.classroom.labs.checks import steps_of

_REGION = re.compile(r"# solution (begins|ends)$", re.MULTILINE)
_TEST = re.compile(r'check_step\("(\d\.\d+)", globals\(\)\)')
_HINTS = re.compile(r"(?:^\?\? .+\n?)+", re.MULTILINE)
_REPORT = re.compile(r"<!-- report: (\d+) points -->\n")
_WRITTEN = re.compile(r"<!-- BEGIN SOLUTION -->.*?<!-- END SOLUTION -->", re.DOTALL)
_WORDS = {
    "en": {"hint": "Hint {} of {}", "blank": "*Your answer here.*"},
    "zh": {"hint": "提示 {}（共 {} 条）", "blank": "*在这里作答。*"},
}


def source_text(edition: Edition) -> str:
    """The source. In a solved lab each solution keeps its marks, as nbgrader spells them."""

    def mark(found: re.Match[str]) -> str:
        words = "# BEGIN SOLUTION" if found[1] == "begins" else "# END SOLUTION"
        return f"##{words} || {words}"

    text = edition.source.read_text(encoding="utf-8")
    return _REGION.sub(mark, text) if edition.lab and edition.solved else text


def finish(cells: list[NotebookNode], edition: Edition) -> list[NotebookNode]:
    """The cells as nbgrader's source or, in an open lab, as its release."""
    assert edition.lab
    steps, words = steps_of(edition.lab), _WORDS[edition.language]
    code = [cell for cell in cells if cell.cell_type == "code"]
    tested = [found[1] if (found := _TEST.fullmatch(cell.source)) else "" for cell in code]
    if list(filter(None, tested)) != list(steps):
        raise SourceError(f"The lab needs a test cell for each of {list(steps)}, in that order.")

    _mark(code[0], edition, f"{edition.lab}-setup")
    for cell, number, following in zip(code, tested, [*tested[1:], ""], strict=True):
        if number:
            _mark(cell, edition, f"{number}-test", points=steps[number].points)
        elif "answer" in cell.metadata.get("tags", []):
            name = following or f"{edition.lab}-{re.findall(r'def ([a-z_]+)', cell.source)[0]}"
            _mark(cell, edition, f"{name}-answer", solution=True)
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _HINTS.sub(lambda found: _nested(found[0], words["hint"]), cell.source)
            if report := _REPORT.match(cell.source):
                text = cell.source.removeprefix(report[0])
                cell.source = text if edition.solved else _WRITTEN.sub(words["blank"], text)
                _mark(cell, edition, f"{edition.lab}-report", solution=True, points=int(report[1]))
    return cells


def _nested(lines: str, title: str) -> str:
    """Each hint inside the one before, so that they open one at a time, with no script."""
    hints = [line.removeprefix("?? ") for line in lines.splitlines()]
    opened = [
        f"<details><summary>{title.format(number, len(hints))}</summary>\n\n{hint}\n\n"
        for number, hint in enumerate(hints, start=1)
    ]
    return "".join(opened) + "</details>" * len(hints)


def _mark(
    cell: NotebookNode, edition: Edition, name: str, solution: bool = False, points: int = 0
) -> None:
    """Give the cell the metadata of nbgrader's schema 3."""
    grade, locked, name = points > 0, not solution, name.replace(".", "-")
    marks: dict[str, Any] = {"schema_version": 3, "grade_id": name, "task": False}
    marks |= {"grade": grade, "solution": solution, "locked": locked}
    if grade:
        marks["points"] = points
    if not edition.solved:
        parts = [cell.source, cell.cell_type, grade, solution, locked, name]
        summed = "".join(map(str, parts + [float(points)] * grade)).encode()
        marks["checksum"] = md5(summed, usedforsecurity=False).hexdigest()
        marks["cell_type"] = cell.cell_type
        cell.metadata["deletable"] = False
        if locked:
            cell.metadata["editable"] = False
    cell.metadata["nbgrader"] = from_dict(marks)
