"""A later lab runs on the student's saved tree, or on a stand-in."""

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from dtlib.classroom.labs import as_rows, tree_from
from tests.classroom.labs.students import answers

ROWS, PRICES = [[1, 5], [2, 9], [3, 6], [4, 8]], [10, 20, 60, 70]


def saved(folder, *cells):
    path = folder / "my lab 2.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return str(path)


def assert_is_a_tree_learner(learn):
    assert [learn(ROWS, PRICES)(row) for row in ROWS] == PRICES
    assert [learn(ROWS, PRICES, depth)([0, 0]) for depth in (0, 1)] == [40, 15]
    assert learn(ROWS, PRICES, min_leaf=2)([9, 9]) == 65
    assert learn(ROWS, ["a", "a", "b", "b"])([9, 9]) == "b"


@pytest.mark.full
def test_a_right_lab_is_used_and_its_experiments_are_not_run(tmp_path, capsys):
    witness = tmp_path / "ran"
    path = saved(
        tmp_path,
        "%matplotlib inline\nimport not_installed\nNONE_YET = float('inf')",
        "def broken(:",
        answers(2).replace("question, lowest = None, inf", "question, lowest = None, NONE_YET"),
        f"done = open({str(witness)!r}, 'w')\nwhile True: print('again')",
    )
    learn = tree_from(path)
    assert capsys.readouterr().out == f"Using your own tree, from {path}.\n"
    assert not witness.exists()
    assert_is_a_tree_learner(learn)


@pytest.mark.full
def test_a_lab_with_a_slip_is_not_used(tmp_path, capsys):
    tree_from(saved(tmp_path, answers(2).replace('] <= tree["thr', '] < tree["thr')))
    assert capsys.readouterr().out.endswith("these steps are not right yet: 2.9.\n")


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe", b"[1]", b'{"cells": 3}'])
def test_without_a_notebook_there_is_a_stand_in(tmp_path, capsys, content):
    path = tmp_path / "lab2.ipynb"
    if content is not None:
        path.write_bytes(content)
    learn = tree_from(str(path))
    assert capsys.readouterr().out.startswith("Using scikit-learn's tree in place of yours.")
    assert_is_a_tree_learner(learn)


def test_a_table_becomes_plain_lists():
    table = pd.DataFrame({"job": ["fixed", None], "income": [None, 3.5]})
    rows = as_rows(table, ["job", "income", ("job", "fixed")])
    assert rows == [["fixed", -1, 1], ["?", 3.5, 0]]
