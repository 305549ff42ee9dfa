"""What each step pays for right, partly right, wrong and borrowed work."""

import inspect
import re
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import pytest

from dtlib import textbook
from dtlib.classroom.labs import guards
from dtlib.classroom.labs.checks import is_ready, steps_of
from dtlib.classroom.labs.steps import Case
from dtlib.language import using_language
from tests.classroom.labs.students import answers, checked, run, student

STEPS = {number: step for lab in range(1, 7) for number, step in steps_of(lab).items()}
each_step = pytest.mark.parametrize("number", STEPS)


def share(number, *change, then=""):
    return checked(number, student(int(number[0]), *change, then=then))[0] / STEPS[number].points


@pytest.mark.full
@each_step
def test_the_solution_earns_everything_on_other_seeds(number, monkeypatch):
    for seed in ["7", "秋季 2027"]:
        monkeypatch.setenv("DTLIB_LAB_SEED", seed)
        assert share(number) == 1


def test_the_seed_changes_the_cases_and_nothing_else_does(monkeypatch):
    usual = STEPS["1.7"].cases(awkward=False)
    assert STEPS["1.7"].cases(awkward=False) == usual
    monkeypatch.setenv("DTLIB_LAB_SEED", "another")
    assert not any(case in usual for case in STEPS["1.7"].cases(awkward=False))


@each_step
def test_an_untouched_or_released_function_is_not_written(number):
    name = STEPS[number].name
    untouched = run(answers(int(number[0]), solved=False), {})
    released = run(f"def {name}(*a):\n    'Doc.'\n    raise NotImplementedError()", {})
    for notebook in [untouched, released]:
        points, said = checked(number, notebook)
        assert points == 0 and "not written yet" in said


@pytest.mark.parametrize("notebook", [{}, {"bits": 3}])
def test_a_missing_function_points_to_its_cell(notebook):
    points, said = checked("1.2", notebook)
    assert points == 0 and "Its cell was not run" in said and "not written" not in said


@pytest.mark.full
@each_step
def test_a_trivial_function_earns_nothing(number):
    name, notebook = STEPS[number].name, student(int(number[0]))
    results = ["0", "1", "True", "False", "[]", "{}", "([], [])", "a[0]", "a[-1]", "a[0][0]"]
    results += ["a[0][-1]", "min(a[0])", "{'answer': a[1][0]}", "a[0]['answer']", "1 / 0"]
    for result in results:
        run(f"def {name}(*a):\n    return {result}", notebook)
        assert STEPS[number].mark(notebook[name]).share == 0, result


# A step, a piece of its solution, a student's slip in its place, and the share that this earns.
SLIPS = [
    ("1.2", "if count > 0:", "if True:", 0.5),
    ("1.2", "log2(count / total)", "log2(count / total) * 0.693", 0),
    ("1.3", "its_rows.append(row)", "its_rows.append(row[:feature] + row[feature + 1 :])", 0),
    ("1.4", "len(its_labels) / len(labels) * ", "", 0),
    ("1.5", "best, most = None, -inf", "best, most = None, 0", 0.5),
    ("1.5", "range(len(rows[0])):\n        if", "range(len(rows[0]) - 1):\n        if", 0),
    ("1.6", "max(counts, key=counts.get)", "max(counts)", 0),
    ("1.8", ' and row[node["feature"]] in node["branches"]', "", 0.5),
    ("2.1", "n - squares / n", "1 - squares / n / n", 0),
    ("2.2", "total * total / n", "total * total / (n + 1)", 0),
    ("2.3", "if values[k - 1] != values[k]:", "if True:", 0.5),
    ("2.3", "len(values) - min_leaf + 1", "len(values)", 0.5),
    ("2.3", "costs(targets[::-1])[::-1]", "costs(targets[::-1])", 0),
    ("2.3", "(values[k - 1] + values[k]) / 2", "values[k - 1]", 0),
    ("2.4", "for feature in features:", "for feature in range(len(rows[0])):", 0.5),
    ("2.4", "if cut is not None and cut", "if cut", 0.5),
    ("2.8", "max_depth - 1, min_leaf, pick)", "max_depth - 1, min_leaf)", 0),
    ("2.8", "pick(list(range(len(rows[0]))))", "list(range(len(rows[0])))", 0),
    ("2.9", '] <= tree["threshold"]', '] < tree["threshold"]', 0.5),
    ("3.1", "range(count))\n    random.shuffle(places)", "range(count))\n    random.random()", 0),
    ("3.1", "count))\n    random.shuffle(", "count))\n    Random().shuffle(", 0),
    ("3.2", "    places.sort(key=lambda place: labels[place])\n", "", 0),
    ("3.2", "labels)))\n    random.shuffle(places)", "labels)))\n    random.random()", 0),
    ("3.3", " if place not in inside", "", 0),
    ("3.3", "place not in inside", "rows[place] not in [rows[p] for p in fold]", 0.5),
    ("3.4", "(target - answer) ** 2", "abs(target - answer)", 0),
    ("3.5", " / sqrt(len(errors))", " / sqrt(5)", 0.5),
    ("3.6", "lowest + margin", "lowest", 0),
    ("3.6", "<= lowest + margin", "< lowest + margin", 0.5),
    ("3.6", "return min(depth for", "return next(depth for", 0.5),
    ("3.7", "held_out_answers(at(depth), rows, targets, folds)", "list(targets)", 0),
    ("3.7", "learn(rows, targets, chosen)", "learn(rows, targets, depth)", 0),
    ("3.7", "learn(rows, targets, chosen)", "learn(rows[1:], targets[1:], chosen)", 0),
    ("4.1", "random.choices(range(count), k=count)", "random.sample(range(count), count)", 0),
    ("4.1", "return drawn, [", "return sorted(in_bag), [", 0),
    ("4.2", "min(few, len(features))", "few", 0.5),
    ("4.2", "random.sample(features, min(", "random.choices(features, k=min(", 0),
    ("4.2", "return random.sample(", "random.shuffle(features); return random.sample(", 0.5),
    ("4.3", "draw_features(features, few, random)", "draw_features(features, few, Random(0))", 0),
    ("4.3", "draw_bag(len(rows), random)", "draw_bag(len(rows), Random(0))", 0),
    ("4.3", "[targets[place] for place in drawn]", "targets", 0),
    ("4.5", "for model, _ in forest]", "for model, _ in forest[1:]]", 0),
    ("4.6", "[[] for _ in rows]", "[[]] * len(rows)", 0),
    ("4.6", "for place in left_out:", "for place in range(len(rows)):", 0),
    ("4.6", " if box else None", "", 0.5),
    ("4.7", "if pair[1] is not None", "if pair[1]", 0),
    ("4.7", " if pair[1] is not None", "", 0.5),
    ("5.1", "[y - f for", "[f - y for", 0),
    ("5.2", "max(f, 0) + log(1 + small)", "log(1 + exp(f))", 0.5),
    ("5.3", "total + rate * model(row) for", "total + model(row) for", 0),
    ("5.4", "_, pushes = loss(", "_, pushes = squared(", 0),
    ("5.4", "models, totals = [], [start]", "models, totals = [], [0]", 0),
    ("5.5", "total = start", "total = rate * start", 0),
    ("5.6", ">= patience", "> patience", 0),
    ("5.6", "len(losses) - 1 - losses.index(", "losses[::-1].index(", 0.5),
    ("5.6", ">= patience", "== patience", 0.5),
    ("5.7", "models[: losses.index(min(losses))]", "models", 0),
    ("5.7", "len(models) < most and ", "", 0.5),
    ("5.7", " and not is_stale(losses, patience)", "", 0),
    ("6.1", "if month < turn", "if month <= turn", 0),
    ("6.1", "if month < turn", "if month != turn", 0),
    ("6.2", "median(seen[group])", "fmean(seen[group])", 0),
    ("6.2", "medians.get(group, overall)", "medians[group]", 0.5),
    ("6.3", "abs(paid - quote)", "paid - quote", 0),
    ("6.3", "return fmean(errors)", "return fmean(sum(misses.values(), []))", 0.5),
]


@pytest.mark.parametrize(
    ("number", "old", "new", "expected"),
    [pytest.param(*slip, marks=[pytest.mark.full] * (slip[0] > "2")) for slip in SLIPS],
)
def test_a_slip_earns_its_share(number, old, new, expected):
    assert share(number, old, new) == expected


@pytest.mark.parametrize(
    ("number", "old", "new", "words"),
    [
        ("3.3", " if place not in inside", "", "These models saw every row"),
        ("3.3", "return answers", "return [answers[p] for f in folds for p in f]", "folds' order"),
        ("1.2", "if count > 0:", "if print('count:', count) or True:", "count: 0"),
        ("1.7", "if feature is None:", "if print('asks', feature) or not feature:", "asks 0"),
    ],
)
def test_the_report_leads_to_the_slip(number, old, new, words):
    assert words in checked(number, student(int(number[0]), old, new))[1]


@pytest.mark.parametrize(
    ("number", "arguments", "words"),
    [  # the examples that the labs work by hand
        ("1.5", ([["a", "x", "p"], ["a", "y", "p"]], ["go", "stay"]), "gains: {1: 1.0}."),
        ("1.5", ([["a"], ["a"]], ["go", "stay"]), "differ in no feature"),
        ("2.3", ([4, 1, 7, 2], list("baaa")), "left end to here: [0.0, 0.0, 1.333333, 1.5]"),
        ("2.3", ([4, 1, 7, 2], list("baaa")), "right end: [1.5, 1.333333, 1.0, 0.0]"),
        ("3.6", ({1: [0.5, 0.5], 4: [0.2, 0.4]},), "{1: 0.5, 4: 0.3}, and the limit is 0.3 + 0.1"),
    ],
)
def test_a_failing_case_is_worked(number, arguments, words):
    assert words in STEPS[number].working(None, Case(arguments))


def test_the_right_pushes_are_shown_without_noise():
    assert STEPS["5.1"].right([19, 2], [4.5, 5]) == (54.8125, [14.5, -3])


OTHER_WAYS = {
    "1.1": "from collections import Counter\ndef count_labels(labels): return Counter(labels)",
    "2.1": "import numpy as np\n"
    "def gini_costs(labels):\n"
    "    counts = (np.array(labels)[:, None] == np.unique(labels)).cumsum(axis=0)\n"
    "    return counts.sum(1) - (counts**2).sum(1) / counts.sum(1)",
    "3.1": "def deal(count, n_folds, random):\n"
    "    fold = random.sample([i % n_folds for i in range(count)], count)\n"
    "    return [[i for i in range(count) if fold[i] == f] for f in range(n_folds)]",
    "3.7": "from functools import partial\n"
    "def tune(learn, depths, X, y, folds):\n"
    "    ask = lambda d: held_out_answers(partial(learn, max_depth=d), X, y, folds=folds)\n"
    "    d = choose_depth({d: fold_errors(y, ask(d), folds) for d in depths})\n"
    "    return [d, learn(X, y, max_depth=d)]",
    "4.1": "def draw_bag(count, random):\n"
    "    drawn = sorted(random.randrange(count) for _ in range(count))\n"
    "    return drawn, list(set(range(count)) - set(drawn))",
    "4.3": "from functools import partial\n"
    "def plant_forest(learn, X, y, n, few, random):\n"
    "    bags = [draw_bag(len(X), random) for _ in range(n)]\n"
    "    pick = partial(draw_features, few=few, random=random)\n"
    "    return [[learn(*zip(*[(X[i], y[i]) for i in b]), pick=pick), out] for b, out in bags]",
    "5.4": "def boost_rounds(learn, loss, X, y, start, rate, n):\n"
    "    models = []\n"
    "    while len(models) < n:\n"
    "        models += [learn(X, loss(y, [total_for(start, models, rate, x) for x in X])[1])]\n"
    "    return models",
    "6.2": "def usual_prices(groups, prices, new):\n"
    "    prices = pd.Series(prices)\n"
    "    medians = prices.groupby(pd.Series(groups)).median()\n"
    "    return pd.Series(new).map(medians).fillna(prices.median())",
}


@pytest.mark.parametrize("number", OTHER_WAYS)
def test_another_right_way_earns_everything(number):
    assert share(number, then=OTHER_WAYS[number]) == 1


@pytest.mark.full
def test_a_sweep_that_starts_again_at_each_number_earns_half():
    slow = (
        "def squared_costs(ys):\n"
        "    sums = [(ys[:n], fmean(ys[:n])) for n in range(1, len(ys) + 1) if len(ys) < 99]\n"
        "    for n in range(len(ys)):\n"
        "        sum(y * y for y in ys[:n])\n"
        "    return [sum((y - mean) ** 2 for y in first) for first, mean in sums]"
    )
    points, said = checked("2.2", student(2, then=slow))
    assert points == 1 and "Go through the list once" in said


def test_one_wrong_step_costs_only_its_own_points():
    notebook = student(1, "result -= count / total *", "result += count / total *")
    own = dict(notebook)
    marks = {number: checked(number, notebook) for number in steps_of(1)}
    assert sum(points for points, _said in marks.values()) == 20 - 2
    assert "Mend those first: 1.2 bits" in marks["1.7"][1]
    assert "The first wrong node" in marks["1.7"][1]
    assert notebook == own


@pytest.mark.full
@pytest.mark.parametrize(
    ("lab", "skipped"),
    [
        (2, "2.1 2.2 2.3"),
        (2, "2.4 2.5"),
        (3, "3.3 3.4 3.5 3.6"),
        (4, "4.1 4.2 4.4"),
        (5, "5.3 5.6"),
    ],
)
def test_skipped_steps_cost_only_their_own_points(lab, skipped):
    notebook = student(lab)
    for number in skipped.split():
        del notebook[STEPS[number].name]
    lost = {n for n, step in steps_of(lab).items() if checked(n, notebook)[0] < step.points}
    assert lost == set(skipped.split())


def test_handing_over_costs_that_step_alone():
    notebook = student(1, then="import dtlib\ndef bits(counts): return dtlib.entropy(counts)")
    points, said = checked("1.2", notebook)
    assert points == 0 and "leaves the job to dtlib.entropy" in said
    assert checked("1.4", notebook)[0] == 3


@pytest.mark.parametrize("number", [number for number in STEPS if STEPS[number].right])
def test_the_checks_own_reference_is_no_answer(number):
    step = STEPS[number]
    assert checked(number, {step.name: step.right})[0] == 0
    if step.right.__name__ != "<lambda>":
        pasted = run(inspect.getsource(step.right), {**step.right.__globals__, "__name__": "cell"})
        assert step.mark(pasted[step.right.__name__]).share == 0


@pytest.mark.full
def test_no_function_of_the_lessons_fits_a_step_even_unguarded(monkeypatch):
    monkeypatch.setattr(guards, "call", lambda function, *arguments: function(*arguments))
    modules = [import_module(f"dtlib.textbook.{m.name}") for m in iter_modules(textbook.__path__)]
    functions = {
        f for module in modules for _n, f in inspect.getmembers(module, inspect.isfunction)
    }
    for step in STEPS.values():
        count = len(step.cases(awkward=False)[0].arguments)
        for function in functions:
            if "textbook" in function.__module__ and function.__code__.co_argcount == count:
                assert replace(step, smaller=None).mark(function).share == 0, (step.name, function)


def test_a_check_lets_out_no_print_warning_or_exit(capsys):
    noisy = "import sys, warnings\ndef bits(counts):\n    print('x' * 10**6, file=sys.stderr)\n"
    notebook = student(1, then=noisy + "    warnings.warn('oh')\n    sys.exit()")
    points, said = checked("1.2", notebook)
    assert points == 0 and "SystemExit" in said and len(said) < 1000
    assert capsys.readouterr() == ("", "")


@pytest.mark.full
@each_step
def test_no_result_is_so_odd_that_the_check_raises(number):
    name = STEPS[number].name
    odd = "import numpy as np, pandas as pd\nloop = []\nloop += [loop, {'answer': loop}]\n"
    for result in ["loop", "pd.DataFrame(np.eye(2))", "(pd.Series([1, 2]),) * 2", "10**5000"]:
        assert checked(number, run(f"{odd}def {name}(*a): return {result}", {}))[0] == 0


def test_a_forest_may_hand_its_learner_arrays():
    as_arrays = "learn(__import__('numpy').array(rows)[drawn], ["
    assert share("4.3", "learn([rows[place] for place in drawn], [", as_arrays) == 1


def test_a_demonstration_says_in_one_line_what_is_left(capsys):
    notebook = student(1, "if count > 0:", "if True:")
    del notebook["group_rows"]
    assert is_ready("1.1", notebook) and not is_ready("1.3", notebook, also="mine")
    assert capsys.readouterr().out == "Still to write or mend: 1.2 bits, 1.3 group_rows, mine.\n"


def test_the_verdict_is_in_the_notebooks_language():
    with using_language("zh"):
        _points, said = checked("1.7", student(1, "if feature is None:", "if not feature:"))
    assert "第一个出错的结点" in said and "信息增益" in said
    assert not re.search(r"\b(the|rows? \w+|feature \d)\b", said)
