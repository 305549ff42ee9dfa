"""The report on a wrong tree, and the passing of every right one."""

import ast
import re

import pytest

from dtlib.classroom.labs.trees import Binary, Multiway
from tests.classroom.labs.students import checked, student

# Two growers that share nothing with the solutions. A capital name is a place for a variation.
ID3 = """
import math, random
def H(ys):
    return -sum(ys.count(y) / len(ys) * math.log(ys.count(y) / len(ys), 2) for y in set(ys))
def G(ys):
    return 1 - sum((ys.count(y) / len(ys)) ** 2 for y in set(ys))
def grow_tree(X, y, depth=99):
    top = max(map(y.count, y))
    node = {"answer": CHOOSE(sorted({c for c in y if y.count(c) == top})), "rows": len(y)}
    left = {}
    for f in range(len(X[0])):
        parts = [[c for x, c in zip(X, y) if x[f] == v] for v in {x[f] for x in X}]
        if len(parts) > 1:
            left[f] = round(SCORE, 10)
    if STOP:
        return node
    f = CHOOSE([f for f in left if left[f] == min(left.values())])
    below = {}
    for v in sorted({x[f] for x in X}, reverse=True):
        keep = [i for i in range(len(X)) if X[i][f] == v]
        below[v] = grow_tree([X[i] for i in keep], [y[i] for i in keep], DEPTH)
    return RESULT
"""
CART = """
import random
def loss(ys):
    if isinstance(ys[0], str):
        return sum(a != b for a in ys for b in ys) / len(ys)
    return sum((a - b) ** 2 for a in ys for b in ys) / (2 * len(ys))
def grow_cart(X, y, depth=99, least=1, pick=list):
    cuts = {}
    for f in pick(range(len(X[0]))):
        seen = sorted({x[f] for x in X})
        for low, high in zip(seen, seen[1:]):
            sides = [[i for i, x in enumerate(X) if (x[f] > low) == up] for up in (False, True)]
            parts = [[y[i] for i in side] for side in sides]
            if ROOMY:
                cuts[f, THRESHOLD] = round(SCORE, 9), sides
    if STOP:
        return {"answer": max(y, key=y.count) if isinstance(y[0], str) else MEAN}
    f, at = CHOOSE([cut for cut in cuts if cuts[cut][0] == min(cuts.values())[0]])
    sides = cuts[f, at][1]
    kids = [grow_cart([X[i] for i in s], [y[i] for i in s], DEPTH, least, pick) for s in sides]
    return dict(feature=f, threshold=at, left=kids[LEFT], right=kids[1 - LEFT])
"""
RIGHT = {
    ID3: {
        "CHOOSE": "min",
        "SCORE": "sum(len(p) * H(p) for p in parts)",
        "STOP": "top == len(y) or not left or depth == 0",
        "DEPTH": "depth - 1",
        "RESULT": "node | {'feature': f, 'branches': below}",
    },
    CART: {
        "CHOOSE": "min",
        "ROOMY": "min(map(len, sides)) >= least",
        "THRESHOLD": "low / 2 + high / 2",
        "SCORE": "sum(map(loss, parts))",
        "STOP": "not cuts or depth == 0 or len(set(y)) == 1",
        "MEAN": "sum(y) / len(y)",
        "DEPTH": "depth - 1",
        "LEFT": "0",
    },
}


def check(number, **variation):
    code = ID3 if number == "1.7" else CART
    parts = RIGHT[code] | variation
    code = re.sub(r"\b[A-Z]{4,}\b", lambda found: parts[found[0]], code)
    return checked(number, student(int(number[0]), then=code))


def rows_shown(said):
    call = re.search(r"^(grow_\w+\(.*?\)) (returns|stops)", said, re.MULTILINE)[1]
    return len(ast.parse(call, mode="eval").body.args[0].elts)


@pytest.mark.parametrize("choose", ["min", "max", "random.Random(0).choice", "random.choice"])
@pytest.mark.parametrize(
    ("number", "points"),
    [("1.7", 5), *(pytest.param(*one, marks=pytest.mark.full) for one in [("2.6", 3), ("2.7", 2)])],
)
def test_any_tie_break_passes(number, points, choose):
    assert check(number, CHOOSE=choose)[0] == points


# The step, the variation, its points, words of the report, and the most rows that it may show.
WRONG = [
    ("1.7", {"SCORE": "sum(H(p) for p in parts)"}, 0, "Information gain is highest", 7),
    ("1.7", {"SCORE": "-sum(len(p) * H(p) for p in parts)"}, 0, "Yours asks about", 3),
    ("1.7", {"SCORE": "sum(len(p) * G(p) for p in parts)"}, 0, "Yours asks about", 9),
    ("1.7", {"SCORE": "f"}, 0, "Yours asks about feature 0", 3),
    ("1.7", {"STOP": "not left or depth == 0"}, 0, "all have one target", 2),
    ("1.7", {"STOP": "top == len(y) or depth == 0"}, 2.5, "stops with ValueError", 2),
    ("1.7", {"STOP": "top == len(y) or not left"}, 2.5, "as deep as max_depth", 2),
    ("1.7", {"STOP": "len(y) < 3 or top == len(y) or not left"}, 0, "Yours is a leaf", 2),
    (
        "1.7",
        {"STOP": "not left or depth == 0 or min(left.values()) > len(y) * H(y) - 1e-9"},
        2.5,
        "The split gains nothing, but growth goes on",
        4,
    ),
    ("1.7", {"DEPTH": "int(depth) - 1"}, 0, "OverflowError", 2),
    ("2.6", {"DEPTH": "int(depth) - 1"}, 0, "OverflowError", 2),
    ("1.7", {"DEPTH": "depth"}, 2.5, "the root → feature", 3),
    ("1.7", {"RESULT": "{f: below}"}, 0, 'A node is a dict with "answer"', 2),
    ("1.7", {"RESULT": "node | {'feature': f, 'branches': {v: below[v]}}"}, 0, "branches", 2),
    ("1.7", {"RESULT": "dict(answer=y[0], feature=f, branches=below)"}, 0, "Its answer is", 3),
    ("1.7", {"RESULT": "grow_tree(X, y)"}, 0, "The calls never end", 2),
    ("1.7", {"RESULT": "None"}, 0, "This one is None", 2),
    ("2.6", {"THRESHOLD": "low"}, 0, "Yours asks about feature 0 <=", 2),
    ("2.6", {"SCORE": "sum(loss(p) / len(p) for p in parts)"}, 0, "Weighted Gini index", 7),
    ("2.6", {"LEFT": "1"}, 0, "Its answer is", 2),
    ("2.6", {"ROOMY": "True"}, 1.5, "no question may part these rows", 2),
    ("2.6", {"ROOMY": "len(sides[0]) >= least"}, 1.5, "no question may part these rows", 3),
    ("2.7", {"MEAN": "sum(y) // len(y)"}, 1, "Its answer is", 2),
    ("2.7", {"SCORE": "max(map(loss, parts))"}, 0, "Total squared error", 5),
    ("2.7", {"DEPTH": "depth - 2"}, 1, "The first wrong node", 3),
]


@pytest.mark.parametrize(
    ("number", "variation", "points", "words", "most_rows"),
    [pytest.param(*one, marks=[pytest.mark.full] * (n % 5 != 4)) for n, one in enumerate(WRONG)],
)
def test_a_wrong_tree_is_shown_on_a_small_table(number, variation, points, words, most_rows):
    earned, said = check(number, **variation)
    assert "not right yet" in said and earned == points
    assert words in said and rows_shown(said) <= most_rows, said


def test_the_report_names_the_wrong_node_nearest_the_root_and_works_it():
    rows = [["a", "x", "p"], ["a", "y", "p"], ["a", "y", "q"], ["b", "x", "q"], ["b", "y", "p"]]
    labels = ["no", "yes", "yes", "maybe", "maybe"]
    deeper = {"p": {"answer": "no"}, "q": {"answer": "wrong too"}}
    under_a = {"answer": "yes", "feature": 2, "branches": deeper}
    tree = {"answer": "yes", "feature": 0, "branches": {"a": under_a, "b": {"answer": "maybe"}}}
    report = Multiway(rows, labels).first_fault(tree)
    assert "the root → feature 0 = 'a'. These" in report and "maybe" not in report
    assert "Yours asks about feature 2.\nIt should ask about feature 1." in report
    assert "0.9183 - 0.6667 = 0.2516" in report  # H(1, 2) less two thirds of a bit


def test_a_binary_node_is_not_both_a_leaf_and_a_question():
    """A right `tree_answer` may tell a leaf by any key, and would misread such a tree."""
    rules = Binary([[1], [2]], ["a", "b"])
    tree = {"feature": 0, "threshold": 1.5, "left": {"answer": "a"}, "right": {"answer": "b"}}
    assert rules.first_fault(tree | {"rows": 2}) == ""
    assert 'only a leaf has an "answer"' in rules.first_fault(tree | {"answer": "a"})
    childless = {"answer": "a", "left": None, "right": None}
    assert "has no 'left' or 'right'" in rules.first_fault(tree | {"left": childless})


@pytest.mark.parametrize(
    "node",
    [
        None,
        "a",
        {},
        {"answer": ["a"]},
        {"answer": "a", "feature": None},
        {"answer": "a", "feature": 9, "branches": {}, "threshold": 1, "left": 1, "right": 1},
        {"answer": "a", "feature": 0, "branches": [], "threshold": "1", "left": 1, "right": 1},
        {"feature": 0, "threshold": float("nan"), "left": {"answer": "a"}, "right": {}},
    ],
)
def test_a_misshapen_tree_gets_a_report(node):
    for rules in (Multiway([["x"], ["y"]], ["a", "b"]), Binary([[1], [2]], ["a", "b"])):
        assert "The first wrong node is at: the root." in rules.first_fault(node)
