"""Mark one submission. Whatever ends its kernel is left out, and the rest is run again."""

import re
from concurrent.futures import CancelledError
from hashlib import sha256
from threading import Event
from time import monotonic

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from dtlib.command.grading.cells import Cell
from dtlib.command.grading.kernel import Kernel, Stopped, fresh_kernel
from dtlib.command.grading.masters import Master, points
from dtlib.command.grading.notes import Note
from dtlib.command.grading.script import Script, altered_tests, script_for
from dtlib.command.grading.submissions import StepMark, Submission
from dtlib.language import N_

CELL_SECONDS, STEP_SECONDS, ALL_SECONDS = 20, 60, 300
MOST_STOPPED = 3  # after so many of a student's cells, only definitions are run
MOST_SHOWN = 150  # characters of an error

_REFEREE = "__import__('importlib').import_module('dtlib.command.grading.referee')"
_CELL_STOPPED = {
    "time": N_("Cell {cell} ran out of time."),
    "memory": N_("Cell {cell} ran out of memory."),
    "": N_("Cell {cell} ended Python."),
}
_STEP_STOPPED = {
    "time": N_("Step {step} ran out of time."),
    "memory": N_("Step {step} ran out of memory."),
    "": N_("Step {step} ended Python."),
}


def mark(work: Submission, seed: str, cancelled: Event) -> None:
    """Fill in its verdicts and notes."""
    if not work.master:
        return
    if altered := altered_tests(work.cells, work.master):
        message = N_("Changed or missing test cells were replaced: {steps}.")
        work.notes.append(Note(message, steps=", ".join(altered)))
    try:
        _Marking(work, work.master, seed).run(cancelled)
    except CancelledError:
        raise
    except Exception as error:  # it must not cost the other students their marks
        work.could_not_run = True
        message = N_("Marking failed, so there is no score: {error}")
        work.notes.append(Note(message, error=repr(error)[:200]))
    if borrowed := [step for step in work.master.tests if work.verdict(step).was_handed_over]:
        message = N_("A library or a lesson's code does the job of these steps: {steps}.")
        work.notes.append(Note(message, steps=", ".join(borrowed)))


class _Marking:
    def __init__(self, work: Submission, master: Master, seed: str) -> None:
        self.work, self.master = work, master
        self.seed = sha256(ascii(seed).encode()).hexdigest()  # students' code can read this one
        self.script: Script = script_for(work.cells, master)
        self.deadline = monotonic() + ALL_SECONDS
        self.stopped_cells = 0
        self.stopped_steps: set[str] = set()

    def run(self, cancelled: Event) -> None:
        while monotonic() < self.deadline:
            with fresh_kernel(self.seed, cancelled) as kernel:
                self._set_up(kernel)
                if all(self._survives(kernel, item) for item in self.script):
                    return
        message = N_("Marking was stopped after {seconds} seconds.")
        self.work.notes.append(Note(message, seconds=ALL_SECONDS))

    def _set_up(self, kernel: Kernel) -> None:
        begin = f"{_REFEREE}.begin({self.master.lab}, {self.master.language!r})"
        if error := _error_in(kernel.run(f"{self.master.set_up}\n{begin}", ALL_SECONDS)):
            raise RuntimeError(error)

    def _survives(self, kernel: Kernel, item: Cell | str) -> bool:
        if monotonic() > self.deadline:
            return False
        try:
            if isinstance(item, Cell):
                self._run_cell(kernel, item)
            else:
                self._check(kernel, item)
        except Stopped as limit:
            self._leave_out(item, str(limit))
            return False
        return True

    def _run_cell(self, kernel: Kernel, cell: Cell) -> None:
        if error := _error_in(kernel.run(cell.source, CELL_SECONDS)):
            message = N_("Cell {cell} stopped with {error}.")
            self.work.notes.append(Note(message, cell=cell.place, error=self._shown(error)))
            for definition in cell.definitions():  # they may come after an `input()`, say
                kernel.run(definition.source, CELL_SECONDS)

    def _check(self, kernel: Kernel, number: str) -> None:
        test = NotebookNode(self.master.tests[number])
        if number in self.stopped_steps:  # without it, later steps are given a stand-in
            kernel.run(f"{self.master.functions[number]} = None", CELL_SECONDS)
        elif self.work.verdict(number).earned < points(test):
            test.outputs = kernel.run(f"{_REFEREE}.referee.mark({number!r})", STEP_SECONDS)
            self._record(number, test)

    def _record(self, number: str, test: NotebookNode) -> None:
        """Of a step's two tries, keep the better, or else the one that says more."""
        results = [output for output in test.outputs if output.output_type == "execute_result"]
        facts = results[0].metadata if len(results) == 1 else {}
        if not facts:
            self.work.notes.append(Note(N_("The check of step {step} gave no mark."), step=number))
        elif facts["was_patched"]:
            message = N_("The notebook replaces part of the checks. The originals were used.")
            self.work.notes.append(Note(message))
        earned = determine_grade(test)[0] if facts else 0.0  # it gives everything for no result
        text = facts.get("verdict", "").strip() or self._shown(_error_in(test.outputs))
        tries = [
            StepMark(earned, text, facts.get("was_handed_over", False)),
            self.work.verdict(number),
        ]
        self.work.verdicts[number] = max(tries, key=lambda one: (one.earned, len(one.text)))

    def _leave_out(self, item: Cell | str, limit: str) -> None:
        if isinstance(item, str):
            self.stopped_steps.add(item)
            self.work.notes.append(Note(_STEP_STOPPED[limit], step=item))
            return
        self.stopped_cells += 1
        self.work.notes.append(Note(_CELL_STOPPED[limit], cell=item.place))
        script: Script = []
        for one in self.script:
            if one is item:
                script += item.definitions() if len(item.statements) > 1 else []
            elif isinstance(one, Cell) and self.stopped_cells == MOST_STOPPED:
                script += one.definitions()
            else:
                script.append(one)
        self.script = script

    def _shown(self, text: str) -> str:
        return text.replace(self.seed, "...")[:MOST_SHOWN].encode(errors="replace").decode()


def _error_in(outputs: list[NotebookNode]) -> str:
    errors = (f"{one.ename}: {one.evalue}" for one in outputs if one.output_type == "error")
    return re.sub(r"\(\d+\.py, ", "(", next(errors, "")).rstrip(": .")  # IPython's name for a cell
