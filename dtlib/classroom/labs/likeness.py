"""Tell when two pieces of code are the same but for names, comments and layout."""

import ast
import builtins
import linecache
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

Shape = tuple[str, ...]  # one word for each part of the syntax tree

# Anyone might write one short function just as a lesson does, but not this much.
LEAST_PASTED = 40
_NAMES = {"id", "arg", "name", "asname"}
_REMARKS = {"annotation", "returns", "ctx", "kind"}


def shape(code: ast.AST) -> Shape:
    """The code without docstrings or annotations, its names numbered in order of appearance."""
    numbers: dict[str, int] = {}
    words, waiting = [], [code]
    while waiting:  # not a recursion, which a long chain of `elif` would overflow
        node = waiting.pop()
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # a docstring, or a stub's three dots
        parts = [
            (field, part)
            for field, value in ast.iter_fields(node)
            for part in (value if isinstance(value, list) else [value])
            if field not in _REMARKS and part is not None
        ]
        details = [_detail(field, part, numbers) for field, part in parts]
        words.append(" ".join([type(node).__name__, *filter(None, details)]))
        waiting += [part for _field, part in reversed(parts) if isinstance(part, ast.AST)]
    return tuple(words)


def _detail(field: str, part: Any, numbers: dict[str, int]) -> str:
    if isinstance(part, ast.AST):
        return field if field == "orelse" else ""
    if field in _NAMES and not hasattr(builtins, part):
        return str(numbers.setdefault(part, len(numbers)))
    return hex(part) if isinstance(part, int) else repr(part)  # `repr` refuses a huge number


def pasted_from_lessons(functions: Iterable[CodeType]) -> list[str]:
    """The names of those that are a lesson's own, if that cannot be chance.

    It cannot if together they are long, or if one has even the lesson's names and annotations.
    """
    lessons = _lesson_functions()
    found = dict(filter(None, (_parsed(code, code.co_filename) for code in functions)))
    same = found.keys() & lessons.keys()
    if sum(map(len, same)) < LEAST_PASTED:
        same = {one for one in same if _heading(found[one]) == _heading(lessons[one])}
    return sorted(found[one].name for one in same)


def _heading(function: ast.FunctionDef) -> str:
    return f"{function.name}({ast.unparse(function.args)})"


@lru_cache(maxsize=1000)
def _parsed(code: CodeType, file: str) -> tuple[Shape, ast.FunctionDef] | None:
    try:
        source = ast.parse("".join(linecache.getlines(file)))  # IPython keeps each cell there
    except SyntaxError:
        return None
    for node in ast.walk(source):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = min([node.lineno, *(one.lineno for one in node.decorator_list)])
            if first_line == code.co_firstlineno:
                return shape(node), node
    return None


@cache
def _lesson_functions() -> dict[Shape, ast.FunctionDef]:
    return {
        shape(node): node
        for path in sorted((Path(__file__).parents[2] / "textbook").glob("*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
    }
