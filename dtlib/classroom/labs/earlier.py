"""The tree that labs 3 to 6 run on: the student's own from lab 2, or else a stand-in."""

import ast
import linecache
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from dtlib.classroom.labs.checks import Notebook, steps_of, unfinished
from dtlib.language import _

Model = Callable[[list[float]], Any]


def tree_from(path: str) -> Callable[..., Model]:
    """`learn_tree(rows, targets, max_depth, min_leaf, pick)`, from a saved lab 2 that is right.

    It returns a function that predicts one row. A line says whose code is behind it.
    """
    try:
        notebook = _definitions(Path(path))
    except Exception:  # nbformat has many ways to refuse a file
        reason = _("{path} is not here, or is not a notebook.").format(path=path)
    else:
        left = unfinished(steps_of(2), notebook)
        if not left:
            print(_("Using your own tree, from {path}.").format(path=path))
            return _learner(notebook["grow_cart"], notebook["tree_answer"])
        reason = _("As {path} was last saved, these steps are not right yet: {steps}.")
        reason = reason.format(path=path, steps=_(", ").join(left))
    print(_("Using scikit-learn's tree in place of yours. {reason}").format(reason=reason))
    return _learner(_scikit_learn_tree, _scikit_learn_answer)


def _learner(grow: Callable[..., Any], answer: Callable[..., Any]) -> Callable[..., Model]:
    def learn_tree(
        rows: Any, targets: Any, max_depth: float = inf, min_leaf: int = 1, pick: Any = list
    ) -> Model:
        tree = grow(rows, targets, max_depth, min_leaf, pick)
        return lambda row: answer(tree, row)

    return learn_tree


def _definitions(path: Path) -> Notebook:
    """The notebook's imports, functions, classes and constants. None of its experiments is run."""
    notebook: Notebook = {"__name__": "lab2"}
    for name, statement in _statements(path):
        if _is_definition(statement):
            with suppress(Exception):
                exec(compile(ast.Module([statement], []), name, "exec"), notebook)
    return notebook


def _statements(path: Path) -> Iterator[tuple[str, ast.stmt]]:
    import nbformat
    from IPython.core.inputtransformer2 import TransformerManager

    for number, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type == "code":
            name, code = f"{path}, cell {number}", TransformerManager().transform_cell(cell.source)
            linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
            with suppress(SyntaxError):
                yield from ((name, statement) for statement in ast.parse(code).body)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        called = {ast.unparse(one.func) for one in ast.walk(statement) if isinstance(one, ast.Call)}
        return called <= {"float", "namedtuple", "itemgetter"}
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _scikit_learn_tree(rows: Any, targets: Any, max_depth: float, min_leaf: int, pick: Any) -> Any:
    """It draws its own features at each node, as many as `pick` does."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    picked = pick(list(range(len(rows[0]))))
    kind = DecisionTreeClassifier if isinstance(targets[0], str) else DecisionTreeRegressor
    tree = kind(
        max_depth=None if max_depth == inf else max(1, int(max_depth)),
        min_samples_split=2 if max_depth else len(rows) + 2,  # it has no depth of 0
        min_samples_leaf=min_leaf,
        max_features=len(picked),
        random_state=hash(tuple(picked)) % 2**32,
    )
    return tree.fit(rows, targets)


def _scikit_learn_answer(tree: Any, row: list[float]) -> Any:
    return tree.predict(np.array([row], np.float32), check_input=False).item()
