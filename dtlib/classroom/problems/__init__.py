"""Fresh problems to work by hand, with solutions, checking, and sheets for a class."""

from dtlib.classroom.problems.kinds import problem
from dtlib.classroom.problems.marking import Feedback
from dtlib.classroom.problems.model import Problem
from dtlib.classroom.problems.sheets import write_sheets

__all__ = ["Feedback", "Problem", "problem", "write_sheets"]
