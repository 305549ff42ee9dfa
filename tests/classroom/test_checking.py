import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

import dtlib
from dtlib.classroom.checking import WITHDRAWN, Answer, verdict
from dtlib.classroom.checking.showing import as_code
from dtlib.classroom.exercises import lesson_01


def test_the_three_things_a_check_says(capsys):
    results = [dtlib.check("1.1", answer) for answer in (..., 0.811, 0.562)]
    untried, right, wrong = capsys.readouterr().out.splitlines()
    assert (untried, right) == ("Exercise 1.1: not tried yet.", "Exercise 1.1: right.")
    assert wrong.startswith("Exercise 1.1: not right yet. That is the natural logarithm.")
    assert list(map(bool, results)) == [False, True, False]


def test_a_cell_that_ends_with_a_check_shows_no_result():
    assert DisplayFormatter().format(dtlib.check("1.1", 0.811)) == ({}, {})


@pytest.mark.parametrize(
    ("number", "advice"),
    [("3.4", "are 3.1, 3.2, 3.3."), ("99.1", "in quotes"), (1.2, "in quotes"), ([], "in quotes")],
)
def test_an_exercise_that_does_not_exist_is_not_called_wrong(capsys, number, advice):
    assert not dtlib.check(number, 0.5)
    said = capsys.readouterr().out
    assert said.startswith(f"There is no exercise {number!r}") and advice in said


@pytest.mark.parametrize(
    "answer",
    [
        "0.811",
        [1],
        {},
        np.ones((2, 2)),
        np.array(3.0),
        pd.DataFrame({"a": [1]}),
        pd.NA,
        len,
        10**400,
        [10**5000, 1],
        iter(int, 1),
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_no_answer_stops_the_notebook(answer):
    assert {verdict(number, answer).status for number in ("1.1", "1.2", "3.3")} == {"wrong"}
    assert verdict("0.2", lambda labels, label: answer).status == "wrong"


def test_more_decimals_are_asked_for_only_where_the_calculation_needs_rounding():
    assert "decimals" in Answer(0.8113, "other").judge(0.82).hint
    assert Answer(0.88, "other").judge(0.875).hint == "other"


def test_quotes_are_blamed_only_for_text():
    assert "no quotes" in verdict("1.1", "0.811").hint
    assert verdict("1.1", (0, 811)).hint == "The answer is one number, but this is (0, 811)."


@pytest.mark.parametrize("container", [pd.Series, np.array, list])
def test_a_prediction_for_a_table_of_one_row_is_its_number(container):
    assert Answer(20, "other").judge(container([20.0]))
    assert not Answer(20, "other").judge(container([20.0, 20.0]))


def test_a_generator_is_read_once_for_all_the_right_answers():
    assert verdict("3.3", (name for name in ["菜系", "另有去处", "有吧台"]))


def test_a_withdrawn_exercise_says_so(capsys, monkeypatch):
    monkeypatch.setitem(lesson_01.EXERCISES, "1.99", WITHDRAWN)
    assert not dtlib.check("1.99", 0.5)
    assert capsys.readouterr().out == "Exercise 1.99 was withdrawn.\n"
    assert "1.99" not in verdict("1.98", 0.5).hint


def test_a_returned_pair_is_shown_whole_and_rounded():
    assert (
        as_code(([1, 2, 3, 4, 5, 6, 7], 1 / 3, (2,))) == "([1, 2, 3, 4, 5, 6, 7], 0.333333, (2,))"
    )
