"""A problem's variants take the same work, as an independent solver counts it, and are fair."""

from itertools import product

import pytest

import dtlib
from tests.classroom.problems import solver
from tests.classroom.problems.test_marking import pruning_answers
from tests.classroom.problems.test_problems import depth_by_hand, rows_of
from tests.classroom.problems.test_short_kinds import LEVELS, boosted

TREES = ["gain", "gain_ratio", "gini", "pruning"]
KINDS = [*TREES, "entropy", "threshold", "regression", "adaboost"]


def shape(tree):
    if not isinstance(tree, dict):
        return []
    (branches,) = tree.values()
    return sorted(map(shape, branches.values()))


def sums(rows, kind):
    """How many splits there are to score, how many branches they have, and how many are mixed."""
    ways = [way for column in solver.columns(rows) for way in solver.ways(rows, column, kind)]
    parts = [part for way in ways for part in way.parts.values()]
    return len(ways), len(parts), sum(len(solver.counts(part)) > 1 for part in parts)


def work(problem):
    rows, kind = solver.records(problem.table), problem.kind
    if kind == "adaboost":
        return len(rows), len(boosted(problem)["error"])
    if kind == "entropy":
        (way,) = solver.ways(rows, problem.table.columns[0], kind)
        return sorted(len(solver.counts(part)) for part in [rows, *way.parts.values()])
    if kind in ("threshold", "regression"):
        return sums(rows, kind), shape(problem.tree.to_dict()), str(problem.solution).count("\n")
    (tree,) = solver.trees(rows, kind)
    asking = [(path, part) for path, part in solver.nodes(rows, kind) if solver.winners(part, kind)]
    end = pruning_answers(problem)["tree"] if kind == "pruning" else tree
    assert problem.check(tree=end)
    return shape(tree), shape(end), sorted((len(path), sums(part, kind)) for path, part in asking)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("seeds", "levels"),
    [([0], ["hard"]), pytest.param(range(1, 3), LEVELS, marks=pytest.mark.full)],
)
def test_variants_take_the_same_work_for_the_same_marks(kind, seeds, levels):
    for seed, level in product(seeds, levels):
        original = dtlib.problem(seed, kind=kind, difficulty=level)
        variants, expected = [original.variant(number) for number in range(1, 5)], work(original)
        assert len({variant.table.to_csv() for variant in [original, *variants]}) == 5
        for variant in variants:
            assert work(variant) == expected, variant.call
            assert [task.marks for task in variant.tasks] == [t.marks for t in original.tasks]
            if kind in TREES:  # which also demands a clear winner at every node
                assert depth_by_hand(rows_of(variant), variant.table.columns[:-1], kind) >= 2
            if kind == "gain_ratio":
                rows = solver.records(variant.table)
                assert solver.trees(rows, kind)[0] not in solver.trees(rows, "gain")


@pytest.mark.parametrize("kind", KINDS)
def test_a_variant_is_made_again_by_its_call_and_keeps_its_language(kind):
    original = dtlib.problem("week 9", kind=kind, difficulty="easy")
    variant = original.variant(2).variant(5)
    assert str(eval(variant.call)) == str(variant)
    dtlib.set_language("zh")
    assert str(original.variant(5)) == str(variant)
    chinese = eval(variant.call).table
    for one, other in zip(variant.table, chinese, strict=True):
        assert (variant.table[one].factorize()[0] == chinese[other].factorize()[0]).all()


@pytest.mark.parametrize("number", [0, "Ana", 1.5])
def test_a_variant_has_a_whole_number(number):
    with pytest.raises(ValueError, match="whole number"):
        dtlib.problem(1).variant(number)
