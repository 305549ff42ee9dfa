"""The checks of the labs, in which students write the algorithms. See docs/labs.md.

`lab1` to `lab6` declare the steps. They hold no solutions: what is right comes from the library,
from scikit-learn, from the way a case was made, or from properties of the result.
"""

from dtlib.classroom.labs.checks import check_step, is_ready
from dtlib.classroom.labs.earlier import tree_from
from dtlib.classroom.labs.tables import as_rows, on_lists

__all__ = ["as_rows", "check_step", "is_ready", "on_lists", "tree_from"]
