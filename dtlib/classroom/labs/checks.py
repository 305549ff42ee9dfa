"""What a lab's test cells and demonstrations call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from dtlib.classroom.checking.comparing import choices
from dtlib.classroom.checking.functions import is_stub
from dtlib.classroom.labs import guards
from dtlib.classroom.labs.steps import LabStep, Mark
from dtlib.language import _

#: A notebook's variables, as `globals()` gives them.
Notebook = dict[str, Any]

#: For each step that was checked: the lab's functions up to it at the time, and whether it passed.
_verdicts: dict[str, tuple[list[Any], bool]] = {}


def steps_of(lab: int | str) -> dict[str, LabStep]:
    """A lab's steps, in order, by numbers such as "1.3"."""
    return import_module(f"dtlib.classroom.labs.lab{lab}").STEPS


def check_step(number: str, notebook: Notebook) -> float:
    """Print the verdict on a step, and return the points that it earns, which nbgrader reads.

    A fault in an earlier step costs only that step's points, where there is a stand-in for it.
    """
    steps = _up_to(number)
    step = steps.pop(number)
    if not callable(notebook.get(step.name)):
        advice = _("No function has this name. Its cell was not run, or stopped with an error.")
        mark, status = Mark(0, advice), _("not found")
    elif not _is_written(notebook[step.name]):
        mark, status = Mark(0), _("not written yet")
    else:
        mark = _mark(number, step, notebook)
        status = _("right") if mark.share == 1 else _("not right yet")
        if mark.share < 1:
            mark = _follow_through(mark, step, steps, notebook)
            status = _("waiting for an earlier step") if mark.share == 1 else status
    earned = float(mark.share * step.points)
    verdict = _("Step {number}, {name}: {status}. Points: {earned:g} of {points}.")
    words = {"number": number, "name": step.name, "status": status}
    print(verdict.format(**words, earned=earned, points=step.points))
    if mark.report:
        print(mark.report)
    return earned


def is_ready(number: str, notebook: Notebook, also: str = "") -> bool:
    """Whether the steps up to this one are right, and the functions named in `also` are written.

    If not, one line says what is left.
    """
    left = _named(unfinished(_up_to(number), notebook))
    left += [name for name in also.split() if not _is_written(notebook.get(name))]
    if left:
        print(_("Still to write or mend: {steps}.").format(steps=_(", ").join(left)))
    return not left


def unfinished(steps: dict[str, LabStep], notebook: Notebook) -> dict[str, LabStep]:
    """Those of the steps that are not yet right."""

    def is_right(number: str, step: LabStep) -> bool:
        if not _is_written(notebook.get(step.name)):
            return False
        functions, passed = _verdicts.get(number, ([], False))
        if functions == _functions(number, notebook):
            return passed
        return _mark(number, step, notebook).share == 1

    return {number: step for number, step in steps.items() if not is_right(number, step)}


def _up_to(last: str) -> dict[str, LabStep]:
    steps = steps_of(last.partition(".")[0])
    return dict(list(steps.items())[: list(steps).index(last) + 1])


def _mark(number: str, step: LabStep, notebook: Notebook) -> Mark:
    mark = step.mark(notebook[step.name])
    _verdicts[number] = _functions(number, notebook), mark.share == 1
    return mark


def _functions(last: str, notebook: Notebook) -> list[Any]:
    return [found for step in _up_to(last).values() if callable(found := notebook.get(step.name))]


def _follow_through(
    mark: Mark, step: LabStep, earlier: dict[str, LabStep], notebook: Notebook
) -> Mark:
    """The mark, or a better one that the step earns when the earlier steps are put right."""
    others = {number: one for number, one in earlier.items() if one.right and one.name != step.name}
    wrong = unfinished(others, notebook)
    if not wrong:
        return mark
    with _standing_in(wrong, notebook):
        share = step.mark(notebook[step.name]).share
    if share <= mark.share:
        return mark
    message = _(
        "These points are for its own code, which does better once earlier steps are right. "
        "Mend those first: {steps}. As things stand:"
    )
    return Mark(share, message.format(steps=_(", ").join(_named(wrong))) + "\n" + mark.report)


@contextmanager
def _standing_in(steps: dict[str, LabStep], notebook: Notebook) -> Iterator[None]:
    own = {step.name: notebook[step.name] for step in steps.values() if step.name in notebook}
    notebook.update({step.name: _stand_in(step.right) for step in steps.values() if step.right})
    try:
        yield
    finally:
        for step in steps.values():
            del notebook[step.name]
        notebook.update(own)


def _stand_in(right: Callable[..., Any]) -> Callable[..., Any]:
    @guards.lent
    def stand_in(*arguments: Any, **named: Any) -> Any:
        return choices(right(*arguments, **named))[0]

    return stand_in


def _is_written(function: Any) -> bool:
    """Whether this is more than our empty function, or the one that nbgrader would leave."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return callable(function) and not is_stub(function) and names != ("NotImplementedError",)


def _named(steps: dict[str, LabStep]) -> list[str]:
    return [f"{number} {step.name}" for number, step in steps.items()]
