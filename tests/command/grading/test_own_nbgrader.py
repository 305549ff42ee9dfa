"""A department's own nbgrader takes the labs as they are, by the commands in docs/marking.md."""

import csv
import os
import subprocess
import sys

import nbformat
import pytest

from dtlib.classroom.labs.checks import steps_of
from tests.command.grading.handing_in import Lab, require_nbgrader


@pytest.mark.full
def test_nbgrader_releases_marks_and_exports_a_lab(tmp_path):
    require_nbgrader()

    def nbgrader(*words):
        places = {"JUPYTER_PATH": f"{sys.prefix}/share/jupyter", "DTLIB_LAB_SEED": "secret"}
        command = [sys.executable, "-m", "nbgrader", *words]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | places, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    Lab().save(tmp_path / "source" / "lab1" / "lab1_id3.ipynb")
    nbgrader("generate_assignment", "lab1")
    released = tmp_path / "release" / "lab1" / "lab1_id3.ipynb"
    assert "groups.setdefault" not in released.read_text(encoding="utf-8")

    right, wrong = Lab(solved=False), Lab()
    for step in steps_of(1).values():  # as typed into the open lab
        right.answer(step.name, Lab().cell(f"def {step.name}(").source)
    wrong.notebook = nbformat.read(released, as_version=4)
    wrong.answer("bits", "def bits(counts):\n    return 1").change(
        'check_step("1.3", globals())', "2"
    )
    partly = (
        Lab()
        .change("if count > 0:", "if True:")
        .change("node = tree", "node = tree; dtlib.gini(row)")
    )
    for name, lab in {"right": right, "partly": partly, "wrong": wrong}.items():
        lab.save(tmp_path / "submitted" / name / "lab1" / "lab1_id3.ipynb")
    nbgrader("autograde", "lab1", "--Execute.timeout=300")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 20, "partly": 20 - 1 - 3, "wrong": 0}
