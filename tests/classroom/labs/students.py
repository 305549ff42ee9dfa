"""A student's notebook, made from a lab's solutions with some things changed."""

import ast
import io
import linecache
from contextlib import redirect_stdout
from functools import cache
from itertools import count

from authoring.editions import Edition, labs
from authoring.source import draft
from dtlib.classroom.labs import check_step

_cell_numbers = count()


@cache
def answers(lab, solved=True):
    """The lab's imports from the standard library, and its answer cells."""
    cells = [c for c in draft(Edition(labs()[lab - 1], solved=solved)) if c.cell_type == "code"]
    imports = cells[0].source.split("\n\n")[0] + "\nimport pandas as pd"
    written = [cell.source for cell in cells if "answer" in cell.metadata.get("tags", [])]
    return "\n\n".join([imports, *written])


def run(code, notebook):
    """Run a cell, and keep its text where IPython would."""
    name = f"<cell {next(_cell_numbers)}>"
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    exec(compile(ast.parse(code), name, "exec"), notebook)
    return notebook


def student(lab, old="", new="", *, then=""):
    """The solutions with `old` changed to `new`, and `then` run after them."""
    assert not old or answers(lab).count(old) == 1, old
    return run(then, run(answers(lab).replace(old, new), {"__name__": "__main__"}))


def checked(number, notebook):
    """The points, and what the student is told."""
    with redirect_stdout(io.StringIO()) as said:
        return check_step(number, notebook), said.getvalue()
