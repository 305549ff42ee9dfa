"""Tell when two pieces of code are the same but for names, comments and layout."""

import ast
import builtins
import linecache
from collections.abc import Iterable, Iterator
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
    return tuple(_words(code, {}))


def _words(node: ast.AST, numbers: dict[str, int]) -> Iterator[str]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring, or a stub's three dots
    word = type(node).__name__
    parts: list[tuple[str, Any]] = [
        (field, part)
        for field, value in ast.iter_fields(node)
        for part in (value if isinstance(value, list) else [value])
        if field not in _REMARKS and part is not None
    ]
    for field, part in parts:
        if field in _NAMES and isinstance(part, str) and not hasattr(builtins, part):
            word += f" {numbers.setdefault(part, len(numbers))}"
        elif not isinstance(part, ast.AST):
            word += f" {part!r}"
    yield f"{word} {sum(field == 'orelse' for field, _part in parts)}"
    for _field, part in parts:
        if isinstance(part, ast.AST):
            yield from _words(part, numbers)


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
