"""Problems are fair and repeatable."""

import re
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

import dtlib
from tests.classroom.explanation import by_hand as hand
from tests.classroom.problems import solver

KINDS = ["gain", "gain_ratio", "gini", "pruning"]
EVERY_KIND = [*KINDS, "entropy", "threshold", "regression", "adaboost"]
FEW_OR_MANY = [slice(1), pytest.param(slice(1, None), marks=pytest.mark.full)]


def scores(rows, columns, kind):
    """Each column's (score, parts), best first. Its own best split must be clear too."""
    found = []
    for column in columns:
        criterion, binary = ("gini", True) if kind == "gini" else ("entropy", False)
        splits = {
            frozenset(frozenset(row["id"] for row in part) for part in parts): parts
            for parts in hand.every_split(rows, column, binary)
        }
        ranked = sorted(
            ((hand.gain(rows, p, criterion), p) for p in splits.values()), key=lambda x: -x[0]
        )
        if ranked:
            gain, parts = ranked[0]
            lead = gain - ranked[1][0] if ranked[1:] else 1
            divisor = hand.bits([len(part) for part in parts]) if kind == "gain_ratio" else 1
            found.append((gain / divisor, lead, column, parts))
    return sorted(found, key=lambda entry: -entry[0])


def depth_by_hand(rows, columns, kind):
    if len(hand.counts(rows)) == 1:
        return 0
    (score, lead, _column, parts), *rivals = scores(rows, columns, kind)
    assert lead > 0.01
    assert all(score - rival[0] > 0.01 for rival in rivals)
    return 1 + max(depth_by_hand(part, columns, kind) for part in parts)


def rows_of(problem):
    return hand.records(problem.table.rename(columns={problem.target: "y"}))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 14), marks=pytest.mark.full)], ids=["few", "many"]
)
def test_every_node_has_a_clear_winner_and_the_tree_has_two_levels(kind, difficulty, seeds):
    for seed in seeds:
        problem = dtlib.problem(seed, kind=kind, difficulty=difficulty)
        depth = depth_by_hand(rows_of(problem), problem.table.columns[:-1], kind)
        assert depth >= 2
        if kind != "pruning":
            assert problem.tree.depth == depth
            assert str(problem.solution).endswith(str(problem.tree))
            continue
        grown = dtlib.id3(problem.table)
        assert 1 < problem.tree.n_leaves < grown.n_leaves
        assert problem.tree.score(problem.validation) > grown.score(problem.validation)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [(10, 3), (40, 3), (40, 5)])
def test_size_can_be_chosen(kind, size):
    table = dtlib.problem(0, kind=kind, rows=size[0], columns=size[1]).table
    assert table.shape == (size[0], size[1] + 1)


def released():
    lines = (Path(__file__).parent / "released_tables.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("line", released(), ids=lambda line: "-".join(line[:2]))
@pytest.mark.parametrize("part", FEW_OR_MANY, ids=["few", "many"])
def test_a_seed_keeps_its_problem(line, part):
    # Lecturers print sheets in one term and ask for the solutions in another.
    kind, difficulty, *entries = line
    for seed, fingerprint in (entry.split(":") for entry in entries[part]):
        problem = dtlib.problem(
            int(seed) if seed.isdigit() else seed, kind=kind, difficulty=difficulty
        )
        tables = [table for table in (problem.table, problem.validation) if table is not None]
        text = "".join(table.to_csv(lineterminator="\n") for table in tables)
        assert f"{crc32(text.encode()):08x}" == fingerprint, seed


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "easy"},
        {"difficulty": "medium"},
        {"difficulty": "hard"},
        {"difficulty": "easy", "rows": 6},
        {"difficulty": "easy", "rows": 36},  # every combination of values, equally often
    ],
    ids=str,
)
@pytest.mark.parametrize("part", FEW_OR_MANY, ids=["few", "many"])
def test_plain_gain_never_gives_the_tree_of_a_gain_ratio_problem(options, part):
    for seed in range(10)[part]:
        rows = solver.records(dtlib.problem(seed, kind="gain_ratio", **options).table)
        (tree,) = solver.trees(rows, "gain_ratio")
        assert tree not in solver.trees(rows, "gain"), seed


@pytest.mark.parametrize("seed", [7, np.int64(7), 'a "b" \\ ```\n张三'])
def test_the_call_makes_the_problem_again(seed):
    problem = dtlib.problem(seed, kind="gini", difficulty="easy", rows=9, columns=4)
    assert eval(problem.call).table.equals(problem.table)


def test_what_is_printed_keeps_the_seed_secret():
    problem = dtlib.problem("secret")
    for printed in (str(problem), problem.question.to_markdown(), problem.question.to_latex()):
        assert "secret" not in printed and "To check your tree by hand" in printed


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_both_languages_get_the_same_problem(kind):
    for seed in (3, 4):
        dtlib.set_language("en")
        english = dtlib.problem(seed, kind=kind)
        dtlib.set_language("zh")
        chinese = dtlib.problem(seed, kind=kind)
        for one, other in zip(english.table, chinese.table, strict=True):
            assert (english.table[one].factorize()[0] == chinese.table[other].factorize()[0]).all()
        assert not re.search(r"[A-Za-z]+ [a-z]+", f"{chinese}{chinese.solution}{chinese.key}")
        assert not re.search(r"[\u4e00-\u9fff]", f"{english}{english.solution}")


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_showing_a_problem_gives_nothing_away(kind):
    problem = dtlib.problem(2, kind=kind)
    for shown in (repr(problem), problem._repr_markdown_()):
        assert not re.search(r"\d\.\d|\d/\d", shown)
        assert str(problem.tree) not in shown


def test_changing_the_table_does_not_change_the_problem():
    problem = dtlib.problem(0)
    before, table = str(problem), problem.table
    table.iloc[0, 0] = "changed"
    assert str(problem) == before


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 1.5},
        {"seed": None},
        {"kind": "c45"},
        {"difficulty": 2},
        {"rows": 3},
        {"rows": 10**6},
        {"columns": 9},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        dtlib.problem(**{"seed": 0} | options)
