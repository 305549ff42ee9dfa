"""A lecturer's own exercises, as they are written and as they are sealed."""

import bz2
import re
from base64 import b64decode
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dtlib
from dtlib.classroom.checking import OWN, OneOf, highest, verdict
from dtlib.command.arguments import main
from tests.command.samples import export, printing, published, read, save


@pytest.fixture(autouse=True)
def forget():
    yield
    OWN.clear()


@pytest.fixture(params=["as written", "sealed"])
def define(request, capsys):
    def defined(*arguments, **options):
        exercise = dtlib.exercise("A1", *arguments, **options)
        if request.param == "sealed":
            exercise.seal()
            OWN.clear()
            exec(capsys.readouterr().out)

    return defined


def test_a_value_has_its_hints(define):
    define(np.float64(0.48), "Square the shares.", {"Take it from 1.": Fraction(13, 25)})
    assert verdict("A1", 12 / 25) and verdict("A1", ...).status == "not tried"
    assert [verdict("A1", x).hint for x in (0.52, 3)] == ["Take it from 1.", "Square the shares."]


@pytest.mark.parametrize(
    ("right", "same", "wrong"),
    [
        (0.0005, 0.00051, 0),
        (0, 0.0, 1),
        (False, False, True),
        (OneOf("Outlook", "天气"), " outlook", "Wind"),
        ({"a", "b"}, ["b", "a"], ["a"]),
        ({1: (2, 3)}, {1: [2, 3]}, {"1": [2, 3]}),
    ],
)
def test_other_kinds_of_value_in_chinese(define, right, same, wrong):
    dtlib.set_language("zh")
    define(right)
    assert verdict("A1", same) and verdict("A1", wrong).hint == "请再检查一遍计算过程。"


def test_a_function_is_tried_on_cases_that_nothing_can_spoil(define):
    def spread(numbers):
        numbers.sort()
        return numbers.pop() - numbers[0] if len(numbers) > 1 else 0

    mistakes = {"Sort first.": lambda x: x[-1] - x[0]}
    define(spread, "Think.", mistakes, cases=[[3, 1, 2], [5]], draw=lambda c: c.numbers())
    assert verdict("A1", lambda x: max(x) - min(x))
    assert verdict("A1", lambda x: x[-1] - x[0]).advice == "Sort first."
    assert verdict("A1", lambda x: 7).advice == "Think."


def test_a_function_of_a_table(define):
    table = pd.DataFrame({"x": ["a", None, "a"], "y": [1, 2, 4]}, index=[5, 6, 7])
    cases = [(table, "x"), (table, "y")]
    define(lambda t, name: t[name].nunique(), mistakes={"Which?": lambda t, _: t["z"]}, cases=cases)
    assert verdict("A1", lambda t, name: len(set(t.loc[5:, name].dropna())))
    assert not verdict("A1", lambda t, name: len(set(t[name])))
    assert verdict("A1", lambda t, name: t["z"]).advice == "Which?"


def test_a_function_may_leave_a_tie_open(define):
    define(highest, cases=[{"a": 1, "b": 1}, {"a": 0, "b": 2}])
    assert verdict("A1", lambda votes: "b") and not verdict("A1", lambda votes: "a")


def test_a_sealed_function_holds_no_code(capsys):
    dtlib.exercise("A1", lambda numbers: sum(numbers), cases=[[1, 2]]).seal()
    [text] = re.findall(r'sealed="(.+)"', capsys.readouterr().out)
    assert b"sum" not in bz2.decompress(b64decode(text))
    with pytest.raises(ValueError, match="damaged"):
        dtlib.exercise("A1", sealed=text[:-8])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("1.1", 2), "does not use"),
        ((1.5, 2), "in quotes"),
        (("A1",), "right answer"),
        (("A1", len), "needs cases"),
        (("A1", 2, "", {3: "Too many."}), "hint first"),
        (("A1", 0.5, "", {"Nearly.": 0.501}), "for right: Nearly"),
    ],
)
def test_a_slip_in_the_definition_is_named_at_once(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        dtlib.exercise(*arguments)
    assert "dtlib.exercise" in verdict("A1", 2).hint


@pytest.mark.full
def test_a_sealed_exercise_passes_the_folders_check_and_works_on_its_page(tmp_path, capsys):
    dtlib.exercise("A1", 0.48, "Square the shares.").seal()
    line = capsys.readouterr().out
    OWN.clear()
    cells = [
        printing(f"import dtlib\n{line}print()", "\n"),
        printing("x = ...\ndtlib.check('A1', x)", "Exercise A1: not tried yet.\n"),
    ]
    save(tmp_path / "mine" / "a.ipynb", *cells)
    assert main(["check", str(tmp_path / "mine")]) == 0
    assert export(tmp_path / "site", tmp_path / "mine") == 0
    page = read(tmp_path / "site" / "a.html")
    assert page.input and "Square the shares." in str(page) and "Square" not in page.main.text
    assert line[-40:-10].encode() not in published(tmp_path / "site") and not OWN
