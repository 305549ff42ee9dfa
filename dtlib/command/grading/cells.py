"""A student's cell, and what can be told of it without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

from IPython.core.inputtransformer2 import TransformerManager

_DEFINING = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


@dataclass
class Cell:
    source: str
    place: int = 0  # among all the notebook's cells, counting from 1
    is_demonstration: bool = False

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """None, if the cell is not Python. Magics such as %pip count as Python."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(TransformerManager().transform_cell(self.source)).body
        except Exception:  # not only SyntaxError: too deep a nesting, a null byte, and so on
            return []

    @property
    def functions(self) -> dict[str, ast.FunctionDef]:
        return {one.name: one for one in self.statements if isinstance(one, ast.FunctionDef)}

    @property
    def function_names(self) -> list[str]:
        """Found even in a cell with a syntax error."""
        return list(self.functions) or re.findall(r"^def +(\w+)", self.source, re.MULTILINE)

    def definitions(self) -> list["Cell"]:
        """Its imports, functions, classes and constants, each as a cell of its own."""
        return [Cell(ast.unparse(one), self.place) for one in self.statements if _defines(one)]


def _defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = [one for one in ast.walk(statement) if isinstance(one, ast.Call)]
        return all(ast.unparse(call.func) == "float" for call in calls)
    return isinstance(statement, _DEFINING)
