"""Apply reduced-error pruning to a tree that is given."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd

from dtlib.classroom.explanation.document import Block, Heading, say
from dtlib.classroom.problems.answers import AnswerReader
from dtlib.classroom.problems.kinds.growing import GrowingProblem
from dtlib.classroom.problems.marking import Feedback, mark, node_marks, number_advice, tree_marks
from dtlib.classroom.problems.model import Task, numbered, table_block, tree_block
from dtlib.classroom.problems.partitions import Subset
from dtlib.language import _
from dtlib.learners.pruning import prune, prune_steps
from dtlib.learners.pruning.steps import PruningStep, PruningSteps
from dtlib.tree import Tree


class PruningProblem(GrowingProblem):
    """The working that grew the tree can be checked too, though it is not asked for."""

    @property
    def validation(self) -> pd.DataFrame:
        return numbered(self._plan.cells(validation=True), first=1 + len(self._table))

    @property
    def tree(self) -> Tree:
        return prune(self._grown, self.validation)

    @cached_property
    def _every_row(self) -> pd.DataFrame:
        return pd.concat([self._table, self.validation])

    def _given(self) -> list[Block]:
        return [
            say(self._sample.story, _("These are the training rows.")),
            table_block(self._table),
            say(_("ID3 grew this tree from them.")),
            tree_block(self._grown),
            say(_("Apply reduced-error pruning to the tree, with these validation rows.")),
            table_block(self.validation),
        ]

    def _tasks(self) -> list[Task]:
        in_turn = _(
            "Take the questions in turn: the deepest first, and equally deep ones in the order "
            "listed. Work out the whole tree's validation accuracy with that node as a leaf, "
            "predicting the majority of its training rows. Cut only if that is strictly higher."
        )
        questions = sum(not node.is_leaf for node in self._grown.walk())
        return [
            Task(_("Work out the tree's accuracy on the validation rows."), 1),
            Task(
                in_turn, 2 * questions, _("At each step: 1 for the accuracy, 1 for the decision.")
            ),
            Task(
                _("Draw the pruned tree."),
                2,
                _("1 for the questions and their branches, and 1 for the leaves."),
                is_drawing=True,
            ),
        ]

    def _by_hand(self) -> str:
        return _(
            "To check your tree by hand, send each validation row down it: its accuracy should be "
            "the highest that you found."
        )

    def _answers(self, brief: bool) -> list[list[Block]]:
        validation = self.validation
        steps = prune_steps(self._grown, validation)
        right, rows = round(steps[0].before * len(validation)), len(validation)
        first = _("Before pruning, the tree gets {right} of the {rows} validation rows right.")
        return [
            [say(first.format(right=right, rows=rows))],
            [block for step in steps for block in _pruning_step(step, validation)],
            [Heading(_("The pruned tree")), tree_block(steps.tree)],
        ]

    def _reader(self) -> AnswerReader:
        first = ["accuracy", "as_leaf", "cut"]
        return AnswerReader(self._every_row, [*self._arguments, *first, "tree"], first)

    def _about_first_call(self) -> str:
        return _("The lists have an entry for each question in turn; for cut, True or False.")

    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        yield from node_marks(self._grown.root, self._rows, answers)
        if answers.keys() & {"accuracy", "as_leaf", "cut"}:
            yield from _step_marks(prune_steps(self._grown, self.validation), answers)
        if "tree" in answers:
            # "< 12" will do for "<= 12" unless a row there is 12, as a validation row may be.
            rows = Subset.whole(self._every_row.to_dict("list"))
            yield from tree_marks(self.tree.root, rows, answers["tree"])


def _pruning_step(step: PruningStep, validation: pd.DataFrame) -> list[Block]:
    def wrong_rows(tree: Tree) -> str:
        wrong = validation.index[tree.predict(validation) != validation[tree.target.name]]
        return _(", ").join(map(str, wrong)) or _("none")

    node, before = step.node, step.tree_before
    as_leaf = before.cut([before.node(node).index])
    title, *arithmetic = (line.strip() for line in str(step).splitlines())
    leaf = _("As a leaf it would predict {prediction}, from its training rows ({rows}).")
    errors = _("Predicted wrongly with the question: {before}. As a leaf: {after}.")
    return [
        Heading(title),
        say(
            leaf.format(prediction=node.prediction, rows=node.rows_text),
            errors.format(before=wrong_rows(before), after=wrong_rows(as_leaf)),
        ),
        say(*arithmetic),
    ]


def _step_marks(steps: PruningSteps, answers: Mapping[str, Any]) -> Iterator[Feedback]:
    if "accuracy" in answers:
        hint = _("Send each validation row down the tree, and give the share right, from 0 to 1.")
        advice = number_advice(answers["accuracy"], steps[0].before, hint, {}, 0.005)
        yield mark("accuracy", _("the accuracy before pruning"), advice)
    as_leaf: Sequence[float] = answers.get("as_leaf", [])
    cut: Sequence[bool] = answers.get("cut", [])
    for n, step in enumerate(steps):
        title = _("step {number}, the question on {column} at {path}").format(
            number=step.number, column=step.column, path=step.where
        )
        if n < len(as_leaf):
            hint = _(
                "Score the whole tree, with the earlier cuts made and this node predicting the "
                "majority of its training rows."
            )
            yield mark("as_leaf", title, number_advice(as_leaf[n], step.after, hint, {}, 0.005))
        if n < len(cut):
            hint = _("Cut if, and only if, the accuracy is strictly higher than at that point.")
            yield mark("cut", title, None if cut[n] == step.accepted else hint)
    for name, entries in (("as_leaf", as_leaf), ("cut", cut)):
        if len(entries) > len(steps):
            yield mark(name, _("the number of steps"), _("Try each of the tree's questions once."))
