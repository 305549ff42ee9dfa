"""Runs inside a student's kernel: it silences their cells, and calls the checks as they shipped.

This stops accidents and plain tricks. Code written against it can still get round it.
"""

import os
import random
import sys
from contextlib import redirect_stdout
from io import StringIO
from typing import Any, NamedTuple

import numpy as np
from IPython.core.getipython import get_ipython

from dtlib.classroom.labs.checks import check_step, steps_of
from dtlib.classroom.labs.steps import HANDED_OVER
from dtlib.language import _, using_language

MOST_WRITTEN = 200 * 10**6  # bytes in one file
MOST_SHOWN = 20_000  # characters of one verdict


class Points(NamedTuple):
    earned: float
    verdict: str
    was_patched: bool
    was_handed_over: bool


class Referee:
    def __init__(self, lab: int, language: str) -> None:
        steps_of(lab)  # so that its module is among those that are remembered
        self.language, self.seed = language, os.environ["DTLIB_LAB_SEED"]
        self.originals = _librarys_functions()
        shell: Any = get_ipython()
        self.names = shell.user_ns
        sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
        shell.display_formatter.format = _show_only_points
        shell.system = shell.ask_exit = lambda *_words: None  # %pip, !pip and exit()
        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_WRITTEN, MOST_WRITTEN))

    def mark(self, number: str) -> Points:
        patched = [one for one in self.originals if vars(one[0]).get(one[1]) is not one[2]]
        for holder, name, original in patched:
            setattr(holder, name, original)
        os.environ["DTLIB_LAB_SEED"] = self.seed
        random.seed(0)  # so that even work which draws its own numbers is marked the same again
        np.random.seed(0)  # noqa: NPY002
        names = self.names
        was_patched = bool(patched) or names.get("check_step", check_step) is not check_step
        with redirect_stdout(StringIO()) as printed, using_language(self.language):
            earned, verdict = check_step(number, names), printed.getvalue()
            handed_over = all(words in verdict for words in _(HANDED_OVER).split("{call}"))
        shown = verdict.replace(self.seed, "...")[:MOST_SHOWN].encode(errors="replace").decode()
        return Points(earned, shown, was_patched, handed_over and not earned)


referee: Referee


def begin(lab: int, language: str) -> None:
    global referee
    referee = Referee(lab, language)


def _librarys_functions() -> list[tuple[Any, str, Any]]:
    """Each function and class of dtlib, with the module or class that holds it, and its name."""
    modules = [module for name, module in sys.modules.items() if f"{name}.".startswith("dtlib.")]
    classes = {
        thing
        for module in modules
        for thing in vars(module).values()
        if isinstance(thing, type) and thing.__module__ == module.__name__
    }
    return [
        (holder, name, thing)
        for holder in [*modules, *classes]
        for name, thing in vars(holder).items()
        if callable(thing)
    ]


def _show_only_points(value: Any, *_kinds: Any, **_options: Any) -> tuple[dict, dict]:
    if isinstance(value, Points):
        return {"text/plain": repr(value.earned)}, value._asdict()
    return {}, {}
