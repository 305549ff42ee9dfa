"""Entropy, threshold, regression and AdaBoost problems, against solvers of their own."""

import re
from fractions import Fraction
from itertools import pairwise
from math import exp, log, log2
from zlib import crc32

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeRegressor

import dtlib
from dtlib.textbook.adaboost import adaboost
from tests.classroom.problems import solver

KINDS = ["entropy", "threshold", "regression", "adaboost"]
LEVELS = ["easy", "medium", "hard"]
ROUNDS = {"easy": 1, "medium": 2, "hard": 3}


@pytest.fixture(params=[range(2), pytest.param(range(2, 26), marks=pytest.mark.full)], ids=str)
def problems(request):
    """Originals and variants, in both languages."""

    def each(kind):
        for seed in request.param:
            dtlib.set_language(["en", "zh"][seed % 2])
            for level in LEVELS:
                problem = dtlib.problem(seed, kind=kind, difficulty=level)
                yield problem.variant(seed) if seed % 3 else problem

    return each


def assert_refused(feedback, step):
    assert (bool(feedback), feedback.step) == (False, step), feedback


def assert_printed(problem, numbers):
    """Both the solution and the key have these numbers, to four decimals."""
    for text in (str(problem.solution), str(problem.key)):
        printed = np.array([float(n) for n in re.findall(r"-?\d+\.\d{4}\b", text)])
        for number in numbers:
            assert np.abs(printed - float(number)).min() < 0.000051, (number, text)


def test_entropy_agrees_with_scipy(problems):
    for problem in problems("entropy"):
        column, target = problem.table
        shares = problem.table[target].value_counts(normalize=True).to_dict()
        whole = entropy(list(shares.values()), base=2)
        groups = {
            value: entropy(rows[target].value_counts(), base=2)
            for value, rows in problem.table.groupby(column)
        }
        assert_printed(problem, [whole, *groups.values(), *(-log2(p) for p in shares.values())])
        assert problem.check(
            shares={label: round(p, 3) for label, p in shares.items()},
            surprise={label: round(-log2(round(p, 3)), 3) for label, p in shares.items()},
            entropy=sum(round(-round(p, 3) * log2(round(p, 3)), 3) for p in shares.values()),
            branches={column: {value: round(bits, 3) for value, bits in groups.items()}},
        )
        (label, p), (value, bits) = shares.popitem(), groups.popitem()
        assert_refused(problem.check(shares={label: p + 0.01}, entropy=9), "shares")
        assert_refused(problem.check(surprise={label: -log(p)}, entropy=9), "surprise")
        assert_refused(problem.check(entropy=whole + 0.005), "entropy")
        assert_refused(problem.check(branches={column: {value: bits - 0.005}}), "branches")


def test_thresholds_agree_with_exact_arithmetic(problems):
    for problem in problems("threshold"):
        rows, column = solver.records(problem.table), problem.table.columns[0]
        ways = list(solver.ways(rows, column, "gain"))
        gains = {float(way.threshold): solver.gain(way, "gain") for way in ways}
        (best,) = solver.best_ways(rows, column, "gain")
        leaves = {
            side: solver.counts(part).most_common(1)[0][0] for side, part in best.parts.items()
        }
        assert problem.tree.to_dict() == {column: leaves}
        assert_printed(problem, filter(None, gains.values()))
        assert problem.check(
            entropy=round(solver.impurity(rows, "gain"), 3),
            candidates=list(gains),
            gain={cut: round(gain, 3) for cut, gain in gains.items()},
            threshold={column: best.threshold},
            tree={column: leaves},
        )
        for cut, gain in gains.items():
            assert bool(problem.check(threshold=cut)) == (cut == best.threshold)
            assert_refused(problem.check(gain={f"> {cut}": gain + 0.004}, threshold=-1), "gain")
        assert_refused(problem.check(candidates=list(gains)[1:]), "candidates")
        swapped = dict(zip(leaves, reversed(leaves.values()), strict=True))
        assert_refused(problem.check(tree={column: swapped}), "tree")

        low, high = ([row[column] for row in part] for part in best.parts.values())
        left, right = leaves.values()
        assert problem.check(threshold=max(low))
        assert problem.check(tree={column: {f"< {min(high)}": left, f">= {min(high)}": right}})
        assert_refused(problem.check(threshold=min(high)), "threshold")


def squared_error(rows, decimals=None):
    mean = Fraction(sum(y for _x, y in rows), len(rows))
    if decimals is None:
        return sum((y - mean) ** 2 for _x, y in rows)
    return sum(round((y - round(mean, decimals)) ** 2, decimals) for _x, y in rows)


def regression_by_hand(problem, rows, depth, node=()):
    """The tree as a student gives it, with every step on the way checked."""
    mean, column = Fraction(sum(y for _x, y in rows), len(rows)), problem.table.columns[0]
    assert problem.check(node=node, mean=round(mean, 2), squared_error=squared_error(rows, 2))
    assert_refused(problem.check(node=node, mean=mean + 0.02), "mean")
    assert_refused(
        problem.check(node=node, squared_error=squared_error(rows) + 0.2), "squared_error"
    )
    if depth == 0:
        return round(float(mean), 2)
    sides = {(a[0] + b[0]) / 2: (rows[:n], rows[n:]) for n, (a, b) in enumerate(pairwise(rows), 1)}
    totals = {cut: sum(map(squared_error, parts)) for cut, parts in sides.items()}
    best, second, *_others = sorted(totals, key=totals.get)
    assert totals[second] - totals[best] > 0.5
    assert_printed(problem, totals.values())
    rounded = {cut: sum(squared_error(part, 3) for part in parts) for cut, parts in sides.items()}
    assert problem.check(node=node, candidates=list(sides), total=rounded, threshold=best)
    assert_refused(
        problem.check(node=node, total={best: totals[second]}, threshold=second), "total"
    )
    assert_refused(problem.check(node=node, threshold=second), "threshold")
    labels = zip((f"<= {best:g}", f"> {best:g}"), sides[best], strict=True)
    return {
        column: {
            label: regression_by_hand(problem, part, depth - 1, [*node, label])
            for label, part in labels
        }
    }


def test_regression_agrees_with_fractions_and_scikit_learn(problems):
    for problem in problems("regression"):
        table, depth = problem.table, 2 if problem.difficulty == "hard" else 1
        tree = regression_by_hand(problem, sorted(table.to_numpy().tolist()), depth)
        assert problem.check(tree=tree) and problem.check(tree=problem.tree)
        assert_refused(problem.check(tree=table[problem.target].mean()), "tree")
        x, y = table.iloc[:, :1], table[problem.target]
        peer = DecisionTreeRegressor(max_depth=depth).fit(x, y)
        assert np.allclose(problem.tree.predict(table), peer.predict(x))
        assert problem.tree.n_leaves == 2**depth


def boosted(problem, decimals=None):
    """The arguments of `check`: from fractions, or as a student gets them who rounds every step."""
    rows = problem.table.to_numpy().tolist()

    def kept(number):
        return number if decimals is None else round(float(number), decimals)

    weights = [kept(Fraction(1, len(rows)))] * len(rows)
    found = {name: [] for name in ("threshold", "left", "error", "alpha", "weights")}
    totals = np.zeros(len(rows))
    for _round in range(ROUNDS[problem.difficulty]):
        stumps = []
        for (low, _y), (high, _z) in pairwise(sorted(rows)):
            for left in (1, -1):
                answers = [left if x <= low else -left for x, _y in rows]
                missed = [answer != y for answer, (_x, y) in zip(answers, rows, strict=True)]
                error = sum(w for w, miss in zip(weights, missed, strict=True) if miss)
                stumps.append((error, (low + high) / 2, left, answers, missed))
        (error, cut, left, answers, missed), second, *_others = sorted(stumps)
        assert second[0] - error > (0.01 if decimals else 0.02)
        alpha, pairs = kept(log((1 - error) / error) / 2), zip(weights, missed, strict=True)
        if decimals is None:
            weights = [w / (2 * error if miss else 2 - 2 * error) for w, miss in pairs]
        else:
            changed = [kept(w * kept(exp(alpha if miss else -alpha))) for w, miss in pairs]
            weights = [kept(w / sum(changed)) for w in changed]
        for name, value in zip(found, (cut, left, error, alpha, weights), strict=True):
            found[name].append(value)
        totals += alpha * np.array(answers)
    return found | {"total": totals}


def test_adaboost_agrees_with_fractions_and_allows_for_rounding(problems):
    for problem in problems("adaboost"):
        right = boosted(problem)
        assert problem.check(**right)
        assert problem.check(**boosted(problem, decimals=3)), problem.call
        assert_printed(problem, [*right["error"], *right["alpha"], *sum(right["weights"], [])])
        for n in range(len(right["error"])):
            slips = {
                "threshold": right["threshold"][n] + 50,
                "left": -right["left"][n],
                "error": right["error"][n] + 0.012,
                "alpha": 2 * right["alpha"][n],
                "weights": [w * 0.9 for w in right["weights"][n]],
            }
            for name, slip in slips.items():
                feedback = problem.check(**right | {name: [*right[name][:n], slip]})
                assert_refused(feedback, name)
                assert re.search(r"\d+", str(feedback))[0] == str(n + 1)
        assert_refused(problem.check(total=np.sign(right["total"]) * 9), "total")
        assert_refused(problem.check(alpha=[*right["alpha"], 1]), "alpha")


def test_adaboost_agrees_with_the_lesson_and_scikit_learn(problems):
    def stump(rows, target, weights):
        return dtlib.cart(rows, target, max_depth=1, weights=weights)

    for problem in problems("adaboost"):
        table, right = problem.table, boosted(problem)
        rounds = adaboost(table, problem.target, stump, len(right["error"]))
        assert [step["tree"].root.threshold for step in rounds] == right["threshold"]
        assert np.allclose([step["alpha"] for step in rounds], right["alpha"])
        peer = AdaBoostClassifier(n_estimators=len(rounds))
        peer.fit(table.iloc[:, :1], table[problem.target])
        assert np.allclose(peer.estimator_errors_, np.array(right["error"], dtype=float))


def test_common_mistakes_are_named():
    boosting = dtlib.problem(3, kind="adaboost", rows=9)  # the stumps miss 1 row, then 3 rows
    assert boosting.check(threshold=15.5, left=-1, error=0.111, alpha=1.04)
    assert "half" in str(boosting.check(alpha=log(8)))
    assert "natural" in str(boosting.check(alpha=log2(8) / 2))
    assert "share of the rows" in str(boosting.check(error=[1 / 9, 3 / 9]))
    assert "add up to 1" in str(boosting.check(weights=[0.039, 0.314, *[0.039] * 7]))
    assert "each of the 9 rows" in str(boosting.check(weights=[0.5, 0.0625]))
    amounts = dtlib.problem(3, kind="regression", difficulty="easy")  # 4, 6 | 10, 13, 16
    assert amounts.check(branches={"<= 13.5": 2, "> 13.5": 18}, total={"<= 13": 20})
    assert "variance" in str(amounts.check(squared_error=96.8 / 5))
    assert "no weights" in str(amounts.check(total={13.5: 2 / 5 * 2 + 3 / 5 * 18}))
    assert "total=" in str(amounts.check(squared_error={13.5: 20}))
    assert "natural" in str(
        dtlib.problem(3, kind="entropy").check(surprise={"leaves": log(14 / 3)})
    )


@pytest.mark.parametrize("kind", KINDS)
def test_each_call_that_a_problem_suggests_runs_and_asks_for_answers(kind):
    shown = dtlib.problem(1, kind=kind, difficulty="hard")._repr_markdown_()
    calls = re.findall(r"^dtlib\..*", shown, re.MULTILINE)
    assert calls and all("in place of the dots" in str(eval(call)) for call in calls)


@pytest.mark.parametrize(
    ("kind", "limits"),
    [
        ("entropy", [(8, 40), (10, 30), (14, 40)]),
        ("threshold", [(6, 16), (7, 16), (9, 16)]),
        ("regression", [(4, 12), (4, 12), (6, 12)]),
        ("adaboost", [(7, 12), (8, 12), (8, 12)]),
    ],
)
def test_every_size_in_the_manual_can_be_set_and_no_other(kind, limits):
    for level, (least, most) in zip(LEVELS, limits, strict=True):
        for rows in (least, most):
            problem = dtlib.problem(0, kind=kind, difficulty=level, rows=rows)
            assert problem.table.shape == problem.variant(1).table.shape == (rows, 2)
        for options in ({"rows": least - 1}, {"rows": most + 1}, {"columns": 3}):
            with pytest.raises(ValueError, match=next(iter(options))):
                dtlib.problem(0, kind=kind, difficulty=level, **options)


def test_a_key_printed_today_can_be_worked_again_later():
    # A record of the draws, which must not change. The tests above vouch for the answers.
    kinds = [*KINDS, "gain", "gain_ratio", "gini", "pruning"]
    originals = [dtlib.problem("exam", kind=kind, difficulty=d) for kind in kinds for d in LEVELS]
    tables = [one.table for problem in originals for one in (problem, problem.variant(2))]
    text = "".join(table.to_csv(lineterminator="\n") for table in tables)
    assert f"{crc32(text.encode()):08x}" == "f03d51b3"
