"""Labs as students hand them in. Lab 1's steps are worth what POINTS says."""

import csv
import json
from importlib.util import find_spec

import nbformat
from nbformat.v4 import new_code_cell

from authoring.editions import Edition
from tests.tools import require

POINTS = {"1.1": 1, "1.2": 2, "1.3": 2, "1.4": 3, "1.5": 3, "1.6": 1, "1.7": 5, "1.8": 3}


def require_nbgrader():
    require(find_spec("nbgrader"), "needs the extra `marking`")


class Lab:
    def __init__(self, name="lab1_id3", language="en", solved=True):
        self.notebook = nbformat.read(Edition(name, language, solved).path, as_version=4)

    def cell(self, text):
        [found] = [c for c in self.notebook.cells if c.cell_type == "code" and text in c.source]
        return found

    def change(self, old, new):
        cell = self.cell(old)
        cell.source = cell.source.replace(old, new)
        return self

    def answer(self, function, source):
        self.cell(f"def {function}(").source = source
        return self

    def add(self, *sources, before=None):
        cells = self.notebook.cells
        place = cells.index(self.cell(before)) if before else len(cells)
        cells[place:place] = map(new_code_cell, sources)
        return self

    def remove(self, text):
        self.notebook.cells.remove(self.cell(text))
        return self

    def without_metadata(self):
        self.notebook.metadata = {"kernelspec": {"name": "conda-env-mine", "display_name": "x"}}
        for cell in self.notebook.cells:
            cell.metadata = {}
            del cell["id"]
        return self

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(self.notebook), encoding="utf-8")
        return path


def marks(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def lost(row):
    """The points that each of lab 1's steps lost."""
    earned = {step: float(row[f"step {step}"]) for step in POINTS}
    assert sum(earned.values()) == float(row["score"])
    return {step: POINTS[step] - earned[step] for step in POINTS if earned[step] != POINTS[step]}
