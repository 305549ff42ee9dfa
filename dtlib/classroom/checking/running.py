"""Call a student's function so that no error, endless loop or flood of prints stops the check."""

import linecache
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from dis import opmap
from inspect import unwrap
from io import StringIO
from math import inf
from statistics import mode
from time import process_time
from traceback import walk_tb
from types import FrameType
from typing import Any

from dtlib.classroom.checking.comparing import plain

# The cases are so small that a right function stays far below these limits.
MOST_STEPS, MOST_SECONDS, MOST_DEPTH = 100_000, 3, 100
ONE_LAP = 500  # steps enough to go once round a loop
MOST_PRINTED = 5000  # characters
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` never starts a new line


class Endless(BaseException):
    """Stops a loop that does not end. It is no Exception, so `except Exception` lets it pass."""


@dataclass
class Outcome:
    """What came of one call."""

    arguments: tuple[Any, ...]  # as the call left them
    result: Any = None
    error: BaseException | None = None
    line: tuple[int, str] | None = None  # the number and text of the student's line that failed
    printed: str = ""

    @property
    def fault(self) -> str:
        """Python's own words for the error, or "NaN" for that result, or else nothing."""
        if self.error is not None:
            return f"{type(self.error).__name__}: {self.error}".removesuffix(": ")
        return "NaN" if isinstance(self.result, float) and self.result != self.result else ""


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Call the function on a copy of the arguments."""
    outcome, watch = Outcome(deepcopy(arguments)), Watch(function)
    with capturing() as printed:
        try:
            with watch:
                outcome.result = plain(function(*outcome.arguments))
        except (Exception, SystemExit, Endless) as error:
            outcome.error, outcome.line = error, watch.last_line(error)
    outcome.printed = printed.getvalue()
    return outcome


class Watch:
    """Follows the student's own lines, as a debugger does, and stops them if they do not end."""

    most_steps: float = MOST_STEPS
    most_depth = MOST_DEPTH

    def __init__(self, function: Callable[..., Any]) -> None:
        inner = unwrap(getattr(function, "func", function))  # under `partial` or a decorator
        self.notebook = getattr(inner, "__globals__", None)
        self.steps = self.depth = self.overtime = 0
        self.loop_head: tuple[float, float] = (inf, inf)
        self.deadline, self.is_overdue = process_time() + MOST_SECONDS, False

    def __enter__(self) -> None:
        self.other_tracer = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *_error: object) -> None:
        sys.settrace(self.other_tracer)

    def last_line(self, error: BaseException) -> tuple[int, str] | None:
        """The student's line that was running when the error was raised."""
        lines = [
            (number, frame.f_code.co_filename)
            for frame, number in walk_tb(error.__traceback__)
            if frame.f_globals is self.notebook
        ]
        if not lines:
            return None
        # In an endless recursion, the line to see is the call that is made again and again.
        number, file = mode(lines) if isinstance(error, RecursionError) else lines[-1]
        return number, linecache.getline(file, number).strip()

    def _on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        if frame.f_globals is not self.notebook:
            return None
        self.depth += 1
        if self.depth > self.most_depth:  # as Python would, but without the wait
            raise RecursionError("maximum recursion depth exceeded")
        frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        return self._on_step

    def _on_step(self, frame: FrameType, event: str, _value: Any) -> Any:
        if event == "return":
            self.depth -= 1
        elif event in ("line", "opcode"):
            self.steps += 1
            if self.steps % ONE_LAP == 0:
                self.is_overdue = self.steps >= self.most_steps or process_time() > self.deadline
            if self.is_overdue:
                self._stop_at_loop_head((self.depth, frame.f_lineno))
        return self._on_step

    def _stop_at_loop_head(self, place: tuple[int, int]) -> None:
        """Watch one more lap, then stop at its outermost line, clear of any `try` in the loop."""
        self.overtime += 1
        self.loop_head = min(self.loop_head, place)
        if self.overtime > (ONE_LAP if place == self.loop_head else 2 * ONE_LAP):
            raise Endless


class _Printed(StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


@contextmanager
def capturing() -> Iterator[StringIO]:
    """Collect what is printed, and the text of whatever is shown with `display`."""
    from IPython.utils.capture import capture_output

    printed = _Printed()
    with (
        warnings.catch_warnings(action="ignore"),
        capture_output(stdout=False, stderr=False) as shown,
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        yield printed
    for output in shown.outputs:
        print(output.data.get("text/plain", ""), file=printed)
