"""Whatever a beginner types into `check` is marked, or answered with what to type."""

import re
from decimal import Decimal
from fractions import Fraction
from inspect import signature

import numpy as np
import pandas as pd
import pytest

import dtlib
from dtlib.textbook.thresholds import id3_with_thresholds


@pytest.fixture(scope="module")
def cycling():
    """4 Bike and 8 Bus. Early has 4 and 4; of those, Strong has 1 and 4."""
    return dtlib.problem(1)


@pytest.mark.parametrize(
    "answers",
    [
        {"entropy": 0.918},
        {"impurity": np.float32(0.918)},
        {"entropy": Decimal("0.918")},
        {"weighted": {" start": Fraction(2, 3)}},
        {"gain": pd.Series({"Start": 0.252})},
        {"choice": "START"},
        {"node": "root", "choice": "Start"},
        {"node": "Early", "entropy": 1},
        {"node": "Start = Early, Wind = Strong", "entropy": 0.722},
        {"node": ("start=early", "Wind is Strong"), "entropy": 0.722},
        {"node": {"Start": "Early", "Wind": "Strong"}, "entropy": 0.722},
        {"node": ["Late"], "choice": "leaf", "gain": {"Sky": 0}},
        {"node": ["Early"], "branches": {"Wind": {"Calm": -0.0}, "Start": {"Late": 0}}},
    ],
    ids=str,
)
def test_true_answers_in_other_forms(cycling, answers):
    assert cycling.check(**answers)


@pytest.mark.parametrize(
    "label", ["<10", "≤ 10", "＜＝１０", "Pot size (cm) < 10.0", "10 > pot size (cm)", "<= 8"]
)
def test_ways_to_write_a_threshold(label):
    problem = dtlib.problem(2, difficulty="hard")  # no row is 10; the 5 rows below it all wilt
    assert problem.check(node=[label], entropy=0)
    assert problem.check(node=[label], entropy=0.946).step == "entropy"


@pytest.mark.parametrize(
    "label",
    ["Rainy or Cloudy", "cloudy, rainy", "Cloudy/Rainy", "Sky in {Cloudy, Rainy}", "not Clear"]
    + ["Sky != Clear", "≠ Clear", "Cloudy或Rainy", ("Rainy", "Cloudy")],
)
def test_ways_to_write_a_group(label):
    assert dtlib.problem(5, kind="gini").check(node=[label], gini=0.5)


def test_ways_to_write_a_tree():
    problem = dtlib.problem(5, kind="gini")

    def tree(yes, no):
        wind = {"Wind = Strong": {yes: "bus", no: "bike"}}
        return {"Sky = Clear": {yes: "Bike", no: {"Start": {"Late": "Bus", "Early": wind}}}}

    assert problem.check(tree=tree("yes", "No")) and problem.check(tree=tree(True, False))
    assert not problem.check(tree=tree("no", "yes"))
    assert problem.check(tree=dtlib.cart(problem.table))
    hard = dtlib.problem(2, difficulty="hard")
    assert hard.check(tree=id3_with_thresholds(hard.table, hard.target))


def test_an_accuracy_may_be_a_percentage():
    problem = dtlib.problem(3, kind="pruning")  # by hand: 4 of 6 right, then 6, 5 and 3 as leaves
    assert problem.check(accuracy=66.7, as_leaf=np.array([100, 83, 50]), cut=[1, 0, 0])
    assert not problem.check(accuracy=4)
    assert not problem.check(cut=[True, False, False, False])


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "check(entropy=..."),
        ("0.918", "check(entropy=..."),
        ("{'Start': {}}", "check(tree={"),
        ("information_gain=0.252", 'gain={"Sky": ...}'),
        ("Start=0.252", 'gain={"Sky": ...}'),
        ("gini=0.444", "entropy=..."),
        ("accuracy=1", "no accuracy="),
        ("gain=0.252", 'gain={"Sky": ...}'),
        ("gain={'Start', 0.252}", 'gain={"Sky": ...}'),
        ("gain={'Strat': 0.252}", "'Start'"),
        ("gain={'Travel': 0.918}", "not one of the columns to ask about"),
        ("gain={}", "Nothing to check"),
        ("entropy='0.918'", "no quotes"),
        ("entropy={'Start': 0.667}", 'weighted={"Sky": ...}'),
        ("entropy=0.918, choice='...'", "in place of the dots"),
        ("branches={'Early': 1}", 'branches={"Sky": {"Rainy": ...}}'),
        ("branches={'Start': {'Soon': 1}}", "'Early', 'Late'"),
        ("node=['Start'], entropy=1", '"Sky = Rainy"'),
        ("node=1, entropy=1", "node=["),
        ("tree={'Start': {'Early': ..., 'Late': 'Bus'}}", "in place of the dots"),
        ("tree={'Early': 'Bike', 'Late': 'Bus'}", "one key"),
        ("tree='Start = Late: Bus'", "tree={"),
    ],
)
def test_what_cannot_be_marked_is_answered_with_what_to_type(cycling, typed, advice):
    feedback = eval(f"cycling.check({typed})")
    assert not feedback and advice in str(feedback) and "wrong" not in str(feedback)


@pytest.mark.full
@pytest.mark.parametrize(
    "kind", ["gain_ratio", "gini", "pruning", "entropy", "threshold", "regression", "adaboost"]
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_nonsense_is_never_right_and_never_an_error(kind, language):
    dtlib.set_language(language)
    problem = dtlib.problem(1, kind=kind, difficulty="hard")
    column = problem.table.columns[0]
    things = [..., -7, "x", "", [], {}, {1}, len, 1j, problem.table, np.eye(2), np.array(3)]
    for name in signature(problem.check).parameters:
        for thing in things:
            for typed in (thing, [thing], {column: thing}, {column: {"x": thing}}):
                feedback = problem.check(**{name: typed})
                assert not feedback, (name, typed)
                assert bool(re.search(r"[\u4e00-\u9fff]", str(feedback))) == (language == "zh")
