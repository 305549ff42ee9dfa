"""What every problem has: a table, a question in marked tasks, a solution, and a check."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, ClassVar, NamedTuple

import pandas as pd

from dtlib.classroom.explanation import Explanation
from dtlib.classroom.explanation.document import Block, Heading, Items, Listing, Table, say
from dtlib.classroom.problems.answers import AnswerReader, UnclearAnswerError
from dtlib.classroom.problems.marking import Feedback, first_slip
from dtlib.classroom.problems.random_tables import Cells, Sample, SeededDice
from dtlib.language import _, ngettext, using_language
from dtlib.learners.engine.settings import check_whole
from dtlib.tree import Tree


class Size(NamedTuple):
    """The usual size of a table at one difficulty, and the sizes that may be asked for."""

    rows: int
    row_limits: tuple[int, int]
    columns: int = 1
    column_limits: tuple[int, int] = (1, 1)


class Task(NamedTuple):
    """One step of a question."""

    text: str
    marks: int
    scheme: str = ""  # how a marker shares them out
    is_drawing: bool = False  # and so needs blank space, not lines


def marks_text(marks: int) -> str:
    return ngettext("{count} mark", "{count} marks", marks).format(count=marks)


def numbered(cells: Cells, first: int = 1) -> pd.DataFrame:
    table = pd.DataFrame(cells)
    return table.set_axis(pd.RangeIndex(first, first + len(table)))


def table_block(frame: pd.DataFrame) -> Table:
    rows = [[str(cell) for cell in row] for row in frame.itertuples()]
    return Table([_("No."), *frame.columns], rows, text_columns=1 + len(frame.columns))


def tree_block(tree: Tree) -> Listing:
    return Listing(str(tree).splitlines())


@dataclass(frozen=True, eq=False, repr=False)
class Problem(ABC):
    """Shown, it gives its question and how to check. It stays in the language it was made in."""

    seed: int | str
    kind: str
    difficulty: str
    language: str
    _sample: Sample
    _varies: "tuple[Problem, int] | None" = None  # the problem that this is a variant of, and which

    sizes: ClassVar[dict[str, Size]]

    # What each kind of problem supplies.

    @classmethod
    @abstractmethod
    def draw(cls, dice: SeededDice, kind: str, difficulty: str, rows: int, columns: int) -> Sample:
        """The first fair table that the dice give."""

    @abstractmethod
    def _redraw(self, dice: SeededDice) -> Sample:
        """Another fair table, which takes the same work as this one."""

    @abstractmethod
    def _given(self) -> list[Block]:
        """The part of the question that comes before its tasks."""

    @abstractmethod
    def _tasks(self) -> list[Task]: ...

    @abstractmethod
    def _by_hand(self) -> str:
        """How to check an answer without a computer."""

    @abstractmethod
    def _answers(self, brief: bool) -> list[list[Block]]:
        """The working for each task or, if brief, what a marker needs of it."""

    @abstractmethod
    def _reader(self) -> AnswerReader: ...

    @abstractmethod
    def _more_checks(self, name: str) -> list[Block]:
        """What else `check` takes, for a problem that has this name in Python."""

    @abstractmethod
    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        """A verdict on each answer, in the order of the calculation."""

    # What follows from that.

    @cached_property
    def _table(self) -> pd.DataFrame:
        return numbered(self._sample.cells)

    @property
    def table(self) -> pd.DataFrame:
        """The training rows, with the target last."""
        return self._table.copy()

    @property
    def target(self) -> str:
        return self._table.columns[-1]

    @property
    def validation(self) -> pd.DataFrame | None:
        """The rows to prune by, in a pruning problem."""
        return None

    @property
    def tree(self) -> Tree | None:
        """The tree that the student should end with. Entropy and AdaBoost problems have none."""
        return None

    def variant(self, number: int) -> "Problem":
        """Another table that takes the same work, for the same marks. Each number gives one."""
        check_whole("number", number, 1)
        original = self._varies[0] if self._varies else self
        with using_language(self.language):
            sample = original._redraw(SeededDice(f"{self.seed} variant {number}"))
        return replace(original, _sample=sample, _varies=(original, int(number)))

    @property
    def tasks(self) -> list[Task]:
        """The steps of the question, each with its `text` and its `marks`."""
        with using_language(self.language):
            return self._tasks()

    @property
    def marks(self) -> int:
        return sum(task.marks for task in self.tasks)

    def parts(self) -> tuple[list[Block], list[Task], Block]:
        """The question, for laying out: what is given, the tasks, and how to check by hand."""
        with using_language(self.language):
            return self._given(), self._tasks(), say(self._by_hand())

    @property
    def question(self) -> Explanation:
        """The question for paper. It has no code, since the seed would give the solution away."""
        given, tasks, by_hand = self.parts()
        return Explanation([*given, Items([[task.text] for task in tasks]), by_hand])

    @property
    def solution(self) -> Explanation:
        """The whole calculation."""
        with using_language(self.language):
            return Explanation(block for answer in self._answers(brief=False) for block in answer)

    @cached_property
    def key(self) -> Explanation:
        """What a marker needs: for each task, its marks, how to share them out, and its answers."""
        blocks: list[Block] = []
        with using_language(self.language):
            for n, (task, answer) in enumerate(
                zip(self._tasks(), self._answers(True), strict=True)
            ):
                blocks.append(Heading(f"({ascii_lowercase[n]}) {marks_text(task.marks)}"))
                blocks += [say(task.scheme)] if task.scheme else []
                blocks += [Heading(b.text, 2) if isinstance(b, Heading) else b for b in answer]
        return Explanation(blocks)

    @property
    def call(self) -> str:
        """The code that makes this problem again."""
        if self._varies:
            return f"{self._varies[0].call}.variant({self._varies[1]})"
        size, (rows, width) = self.sizes[self.difficulty], self._table.shape
        options = {
            "kind": (self.kind, "gain"),
            "difficulty": (self.difficulty, "medium"),
            "rows": (rows, size.rows),
            "columns": (width - 1, size.columns),
        }
        seed = json.dumps(self.seed, ensure_ascii=False, default=int)
        given = [
            f"{k}={json.dumps(value)}" for k, (value, usual) in options.items() if value != usual
        ]
        return f"dtlib.problem({', '.join([seed, *given])})"

    def _shown(self, call: str | None) -> Explanation:
        """The question, and the calls that mark it. `call` makes it, if that may be shown."""
        name = call or "problem"
        with using_language(self.language):
            naming = "" if call else _("For problem, write the name that you gave it in Python.")
            first = _("To have your work marked, run this with your answers in place of the dots.")
            advice = [
                say(first, naming, _("Leave out what you do not have yet.")),
                Listing([f"{name}.{self._reader().first_call()}"]),
                *self._more_checks(name),
            ]
        return Explanation([*self.question.blocks, *advice])

    def __repr__(self) -> str:
        return str(self._shown(self.call))

    def _repr_markdown_(self) -> str:
        return self._shown(self.call).to_markdown()

    def __str__(self) -> str:
        """Printed text may be handed out, so it keeps the seed to itself."""
        return str(self._shown(None))

    def check(
        self,
        /,
        *unnamed: Any,
        node: Any = (),
        shares: Mapping[Any, float] | None = None,
        surprise: Mapping[Any, float] | None = None,
        mean: float | None = None,
        entropy: float | None = None,
        gini: float | None = None,
        squared_error: float | None = None,
        impurity: float | None = None,
        candidates: Sequence[float] = (),
        threshold: Any = None,
        branches: Mapping[Any, Mapping[Any, float]] | None = None,
        weighted: Mapping[Any, float] | None = None,
        total: Any = None,
        gain: Mapping[Any, float] | None = None,
        split_information: Mapping[Any, float] | None = None,
        ratio: Mapping[Any, float] | None = None,
        choice: Any = None,
        accuracy: float | None = None,
        as_leaf: Sequence[float] = (),
        cut: Sequence[bool] = (),
        left: Any = None,
        error: Any = None,
        alpha: Any = None,
        weights: Any = None,
        tree: Any = None,
        **unknown: Any,
    ) -> Feedback:
        """Say which step of your working first goes wrong. Give as much or as little as you have.

        The result is true only if all of it is right. What cannot be marked as it was typed is
        answered with the form to type it in.

        Args:
            node: The branches that lead to the node, such as ["Income = Low"]. Default: the root.
            shares: Each class's share of the rows: {class: number}. So is `surprise`.
            mean: In regression, the mean of the node's targets.
            entropy: The node's entropy; or `gini` or `squared_error`; or in any case `impurity`.
            candidates: In a threshold or regression problem, the thresholds to try.
            threshold: The best threshold of a numeric column: {column: number}.
            branches: The impurity of branches: {column: {branch: number}}.
            weighted: The weighted sum of a column's best split: {column: number}. For another
                split, put one of its branches in place of the column, such as "Age <= 30".
            total: In regression, the squared error that a split leaves: {"<= 30": number}.
                In AdaBoost, each row's total vote.
            gain: {column: number}. So are `split_information` and `ratio`.
            choice: The column that the node asks about, or "leaf".
            accuracy: In pruning, the validation accuracy before any cut.
            as_leaf: In pruning, the accuracy with each question in turn as a leaf.
            cut: In pruning, True or False for each question in turn.
            left: In AdaBoost, each round's answer at or below its threshold. `threshold`, `error`,
                `alpha` and the new `weights` also have an entry for each round.
            tree: The finished tree, as {column: {branch: class or subtree}}.
        """
        named = {k: v for k, v in locals().items() if k not in ("self", "unnamed", "unknown")}
        with using_language(self.language):
            reader = self._reader()
            try:
                answers = reader.read(unnamed, unknown | named)
            except UnclearAnswerError as unclear:
                return Feedback(str(unclear), False, unclear.argument)
            return first_slip(self._feedback(answers), reader.first_call())
