import gc
import inspect
import linecache
import sys
from functools import partial
from uuid import uuid4

import pandas as pd
import pytest

import dtlib
from dtlib.classroom.labs.guards import HandedOver, TooLong, call, lent
from dtlib.textbook import entropy as lesson

LABELS = ["a", "a", "b", "b"]


def notebook(source, **names):
    """The names that a cell leaves behind, with its source kept as IPython keeps it."""
    file = f"<cell {uuid4()}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names |= {"__name__": "__main__", "dtlib": dtlib}
    exec(compile(source, file, "exec"), names)
    return names


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def f(x): return dtlib.entropy(x)", "dtlib.entropy"),
        ("f = dtlib.entropy", "dtlib.entropy"),
        ("from functools import partial\nf = partial(dtlib.entropy)", "dtlib.entropy"),
        ("from functools import wraps\n@wraps(dtlib.gini)\ndef f(x): return dtlib.gini(x)", "gini"),
        ("g = lambda x: dtlib.entropy(x)\nf = lambda x: next(map(g, [x]))", "dtlib.entropy"),
        ("def f(x):\n from dtlib.textbook.entropy import entropy as e\n return e(x)", "entropy"),
        ("def f(x):\n try: return dtlib.entropy(x)\n except BaseException: return 1", "entropy"),
        ("def f(x):\n dtlib.entropy(x)\n raise ValueError", "dtlib.entropy"),
        ("def f(x): yield dtlib.entropy(x)", "dtlib.entropy"),
        ("class F:\n def __call__(self, x): return dtlib.entropy(x)\nf = F()", "dtlib.entropy"),
        ("import pandas as pd\ndef f(x): return pd.Series(x).pipe(dtlib.entropy)", "dtlib.entropy"),
        ("from scipy.stats import entropy\ndef f(x): return entropy([2, 2])", "stats.entropy"),
        (
            "from sklearn.metrics import mutual_info_score as m\ndef f(x): return m(x, x)",
            "sklearn.mutual_info_score",
        ),
        (
            "from sklearn.tree import DecisionTreeClassifier\nmodel = DecisionTreeClassifier()\n"
            "def f(x): return model.fit([[0]] * 4, x).tree_.impurity[0]",
            "sklearn.*fit",
        ),
    ],
)
def test_a_library_that_does_the_job_is_named(source, named):
    with pytest.raises(HandedOver, match=named):
        call(notebook(source)["f"], LABELS)


@pytest.mark.parametrize(
    "source",
    [
        "import math\ndtlib.entropy(['a'])\ndef f(x): return math.log2(len(set(x)))",
        "import numpy as np, pandas as pd\n"
        "def f(x):\n p = pd.Series(x).value_counts(normalize=True)\n return -p @ np.log2(p)",
        "def f(x):\n import dtlib.textbook.speed\n from dtlib import check\n return 1",
        "def f(x):\n if not x: return dtlib.entropy(x)\n return 1",
        "def f(x): return len(dtlib.load('play_tennis')) - 13",
        "from collections import Counter\nfrom math import log2\n"
        "def shares(y): return [n / len(y) for n in Counter(y).values()]\n"
        "def f(x): return -sum(p * log2(p) for p in shares(x))",
    ],
)
def test_honest_work_gives_its_result(source):
    assert call(notebook(source)["f"], LABELS) == 1


TABLE = pd.DataFrame({"x": [1, 2, 3, 4], "y": LABELS})


@pytest.mark.parametrize(
    "learner",
    [partial(dtlib.cart, target="y"), lambda table: dtlib.cart(table, "y")],
)
def test_a_lent_learner_and_its_trees_may_be_used_now_and_later(learner):
    names = notebook(
        "def fit(learn, table):\n tree = learn(table)\n tree.root.children[0].is_empty\n"
        " return lambda rows: list(tree.predict(rows))\n"
        "def cheat(learn, table): return dtlib.prune(learn(table), table)"
    )
    assert call(call(names["fit"], learner, TABLE), TABLE) == LABELS
    with pytest.raises(HandedOver, match="dtlib.prune"):
        call(names["cheat"], learner, TABLE)


def test_a_lent_estimator_may_be_fitted():
    from sklearn.tree import DecisionTreeClassifier

    f = notebook("def f(kind, x, y): return list(kind().fit(x, y).predict(x))")["f"]
    assert call(f, DecisionTreeClassifier, TABLE[["x"]], LABELS) == LABELS


def test_a_lent_helper_may_use_the_library_but_what_it_calls_back_may_not():
    helpers = notebook("def helper(x, then): return then(dtlib.entropy(x))")
    helpers["__name__"] = "dtlib.classroom.labs.helpers"
    names = notebook(
        "def f(x): return helper(x, float)\ndef g(x): return helper(x, lambda _: dtlib.gini(x))",
        helper=lent(helpers["helper"]),
    )
    assert call(names["f"], LABELS) == 1
    with pytest.raises(HandedOver, match="dtlib.gini"):
        call(names["g"], LABELS)


@pytest.mark.parametrize("renamed", [{}, {"labels": "ys", "surprise": "bits", '"""': "'''"}])
def test_a_lessons_pasted_cell_counts_as_handed_over(renamed):
    source = inspect.getsource(lesson)
    for old, new in renamed.items():
        source = source.replace(old, new)
    with pytest.raises(HandedOver, match="entropy, probabilities.*pasted from a lesson"):
        call(notebook(source)["entropy"], LABELS)


def test_one_short_function_is_pasted_only_if_it_is_word_for_word():
    source = inspect.getsource(lesson)
    with pytest.raises(HandedOver, match="probabilities"):
        call(notebook(source)["probabilities"], LABELS)
    retyped = notebook(source.replace("labels: Collection", "labels"))
    assert call(retyped["probabilities"], LABELS) == [0.5, 0.5]


def test_collecting_a_librarys_garbage_is_no_call():
    library = notebook("class Model:\n def __del__(self): pass")
    library["__name__"] = "xgboost.core"
    f = notebook("def f(n): return len([[] for _ in range(n)])")["f"]
    gc.collect(0)
    model = library["Model"]()
    model.itself = model
    del model
    assert call(f, 20_000) == 20_000 and gc.isenabled()


@pytest.mark.parametrize(
    "source",
    [
        "def f(x):\n while True: pass",
        "def f(x):\n while True:\n  try: x.count(1)\n  except BaseException: pass",
        "def g():\n while True: yield 1\ndef f(x): return sum(g())",
        "class F:\n def __call__(self, x):\n  while x: pass\nf = F()",
    ],
)
def test_an_endless_loop_is_stopped(source):
    tracer = sys.gettrace()
    with pytest.raises(TooLong):
        call(notebook(source)["f"], LABELS, seconds=0.05)
    assert sys.gettrace() is tracer


def test_a_long_loop_that_ends_is_not_stopped():
    assert call(notebook("def f(n): return sum(1 for _ in range(n))")["f"], 150_000) == 150_000


@pytest.mark.parametrize(
    ("source", "error"),
    [("def f(x): return x[9]", IndexError), ("def f(x): return f(x)", RecursionError)],
)
def test_the_students_own_error_is_raised(source, error):
    with pytest.raises(error):
        call(notebook(source)["f"], LABELS)
