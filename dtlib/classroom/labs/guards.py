"""Run a student's function, and notice if it never ends or leaves its job to a library."""

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial, wraps
from inspect import isroutine, unwrap
from itertools import islice
from math import inf
from time import process_time
from traceback import walk_tb
from types import CodeType, FrameType, FunctionType
from typing import Any
from weakref import WeakValueDictionary

from dtlib.classroom.checking.running import Endless, Watch
from dtlib.classroom.labs.likeness import pasted_from_lessons
from dtlib.language import _

_LIBRARIES = (
    *("dtlib.", "sklearn.", "scipy.stats._entropy."),
    *("xgboost.", "lightgbm.", "catboost.", "chefboost.", "imblearn."),
)
# These load a table, or print or draw what a student asks for. None of them does a lab's job.
_HARMLESS = (
    *("dtlib.tables.builtin.", "dtlib.language.", "dtlib.errors.", "dtlib.plots."),
    *("dtlib.classroom.notebook.", "dtlib.classroom.checking.running."),
    "dtlib.command.grading.referee.",
    "dtlib.classroom.labs.guards.",
)
_INSIDE_A_METHOD = ("fget", "func", "__func__", "fn")  # of a property and its like
_stopped: set[CodeType] = set()  # later steps that call these need not wait so long again
_made_by_lent: WeakValueDictionary[int, Any] = WeakValueDictionary()


class HandedOver(Exception):
    """A library did the job, or a lesson's pasted code. The text names what was called."""


class TooLong(Exception):
    """The function was stopped, since it seemed never to end."""


def lent(helper: Callable[..., Any]) -> Callable[..., Any]:
    """The helper, as one that students may call: a stand-in for an earlier step, say."""

    @wraps(helper)
    def on_loan(*arguments: Any, **options: Any) -> Any:
        return helper(*arguments, **options)

    return on_loan


_ON_LOAN = lent(print).__code__  # all that `lent` returns have the same code


def call(function: Callable[..., Any], *arguments: Any, seconds: float = 5) -> Any:
    """The function's result, within so many seconds of the processor's time.

    It may use whatever is among its arguments, and whatever that returns. A generator comes back
    as a list, since it does its work only when it is read.
    """
    guard = _Guard(function, arguments, seconds)
    try:
        with guard:
            result = function(*arguments)
            return list(islice(result, 10**6)) if isinstance(result, Iterator) else result
    except Endless as stop:
        running = [frame.f_code for frame, _line in walk_tb(stop.__traceback__)]
        _stopped.update([code for code in running if code in guard.own_code][-1:])
        raise TooLong from None
    finally:
        if guard.library_call:
            raise HandedOver(guard.library_call) from None
        if pasted := pasted_from_lessons(guard.own_code):
            message = _("{functions} (pasted from a lesson)")
            raise HandedOver(message.format(functions=", ".join(pasted))) from None


class _Guard(Watch):
    """Also notes each function that runs. It raises nothing there, so no `try` can hide one."""

    most_steps, most_depth = inf, 300

    def __init__(self, function: Callable[..., Any], arguments: Any, seconds: float) -> None:
        super().__init__(function)
        if self.notebook is None:  # an object that can be called
            self.notebook = getattr(type(function).__call__, "__globals__", None)
        self.seconds, self.deadline = seconds, process_time() + seconds
        self.library_call = ""
        self.own_code: set[CodeType] = set()
        self.lent = {_ON_LOAN}
        for thing in [*arguments, *_made_by_lent.values()]:
            self.lent.update(*map(_code_in, _contents(thing)))

    def __enter__(self) -> None:
        self.was_collecting = gc.isenabled()
        gc.disable()  # clearing a library's old objects away would look like a call to it
        super().__enter__()

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        if self.was_collecting:
            gc.enable()

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        is_own = frame.f_globals is self.notebook and not _is_library(_module(frame))
        if frame.f_code in self.lent:
            frame.f_trace_lines = is_own
            return partial(self._on_lent_step, is_own and super()._on_call(frame, event, value))
        if is_own:
            if frame.f_code not in self.own_code and frame.f_code in _stopped:
                self.deadline = min(self.deadline, process_time() + self.seconds / 10)
            self.own_code.add(frame.f_code)
            return super()._on_call(frame, event, value)
        if _is_library(_module(frame)) and not self.library_call and self._is_students(frame):
            self.library_call = _public_name(frame)
        return None

    def _on_lent_step(self, on_step: Any, frame: FrameType, event: str, value: Any) -> None:
        """Lend what a lent function returns: a tree's `predict`, say, now and in later calls."""
        if on_step:
            on_step(frame, event, value)
        if event == "return":
            for thing in _contents(value):
                if code := _code_in(thing):
                    self.lent.update(code)
                    with suppress(TypeError):  # not every object can be referred to weakly
                        _made_by_lent[id(thing)] = thing

    def _is_students(self, frame: FrameType) -> bool:
        """Whether the student asked for this call, and not an import or something that was lent."""
        if frame.f_code.co_name in ("__getattr__", "<module>"):
            return False
        caller = frame.f_back
        while caller and caller.f_code is not call.__code__:
            module = _module(caller)
            if caller.f_code in self.lent or module.startswith(("importlib.", *_HARMLESS)):
                return False
            if caller.f_globals is self.notebook:
                break
            if _is_library(module):
                return False  # it was judged when it was called
            caller = caller.f_back
        return True


def _module(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}."


@cache
def _is_library(module: str) -> bool:
    return module.startswith(_LIBRARIES) and not module.startswith(_HARMLESS)


def _public_name(frame: FrameType) -> str:
    """Such as "dtlib.entropy". Under a decorator, the name of the function that it wraps."""
    package = _module(frame).partition(".")[0]
    if package == "scipy":
        return "scipy.stats.entropy"
    name = frame.f_code.co_qualname.removesuffix(".__init__")
    if "<locals>" in name:
        wrapped = (getattr(thing, "__qualname__", "") for thing in frame.f_locals.values())
        name = next(filter(None, wrapped), name)
    return f"{package}.{name}"


def _contents(thing: Any, depth: int = 2) -> Iterator[Any]:
    """The thing itself or, of a collection such as a forest, its first few items."""
    if not isinstance(thing, (list, tuple, dict)):
        yield thing
    elif depth:
        for item in islice(thing.values() if isinstance(thing, dict) else thing, 8):
            yield from _contents(item, depth - 1)


def _code_in(thing: Any) -> frozenset[CodeType]:
    """A function's code, or that of the methods of a library's class or object."""
    if isinstance(thing, partial):
        return _code_in(thing.func)
    if isroutine(thing):
        return frozenset(one.__code__ for one in (thing, unwrap(thing)) if hasattr(one, "__code__"))
    return _methods(thing if isinstance(thing, type) else type(thing))


@cache
def _methods(kind: type) -> frozenset[CodeType]:
    return frozenset(
        function.__code__
        for parent in kind.__mro__
        if _is_library(f"{parent.__module__}.")
        for member in vars(parent).values()
        for function in [member, *(getattr(member, part, None) for part in _INSIDE_A_METHOD)]
        if isinstance(function, FunctionType)
    )
