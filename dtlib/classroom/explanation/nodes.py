"""The working at one node: its rows and impurity, each candidate, the comparison, the outcome."""

from collections.abc import Hashable, Sequence

from dtlib.classroom.explanation import guards
from dtlib.classroom.explanation.columns import column_working
from dtlib.classroom.explanation.document import (
    Block,
    Heading,
    Paragraph,
    Table,
    say,
    short,
)
from dtlib.classroom.explanation.formulas import TEXT, Number
from dtlib.classroom.explanation.measures import Measure, SquaredError, measure_of
from dtlib.classroom.explanation.outcomes import outcome, reasons_for_rejections
from dtlib.classroom.explanation.phrases import node_title, row_labels, rows_summary
from dtlib.language import _
from dtlib.learners.decisions import Decision
from dtlib.learners.decisions.c45 import GuardedCandidate
from dtlib.learners.decisions.candidates import Candidate
from dtlib.tree import Stop

_MOST_WORKED = 10  # with more candidates than this, only the best few are worked
_FEW_WORKED = 3
_MOST_COMPARED = 15
_MOST_ROWS_NAMED = 24


def node_working(
    decision: Decision, compact: bool = False, columns: Sequence[Hashable] | None = None
) -> list[Block]:
    """Everything about one node. `columns` chooses the candidates to work in full."""
    measure = measure_of(decision.at)
    blocks: list[Block] = [Heading(node_title(decision.node))]
    if decision.stop == Stop.NO_ROWS:
        return [*blocks, outcome(decision, measure)]
    blocks += rows_and_impurity(decision, measure)
    if decision.origin is not None:
        blocks.append(say(guards.raising(decision.origin)))
        decision = decision.origin
        measure = measure_of(decision.at)
        blocks += rows_and_impurity(decision, measure)
    if decision.stop != Stop.PRUNED or columns:
        for candidate in _worked(decision, compact, columns):
            blocks += column_working(candidate, measure, compact)
        blocks += _comparison(decision, measure)
        blocks += reasons_for_rejections(decision)
        blocks += guards.average_gain(decision)
    return [*blocks, outcome(decision, measure)]


def rows_and_impurity(decision: Decision, measure: Measure) -> list[Block]:
    rows = decision.summary
    blocks: list[Block] = [
        say(_("D holds {rows}.").format(rows=rows_summary(rows)), _row_names(decision))
    ]
    if rows.impurity == 0:
        return blocks
    if isinstance(measure, SquaredError):
        blocks.append(Paragraph([_("Mean: "), measure.mean(rows)]))
    label = _("{name}: ").format(name=_(measure.impurity_title))
    return [*blocks, Paragraph([label, measure.of_node()])]


def _row_names(decision: Decision) -> str:
    if decision.node.depth == 0 or len(decision.at.level.rows) > _MOST_ROWS_NAMED:
        return ""
    return _("Rows: {names}.").format(names=row_labels(decision, _MOST_ROWS_NAMED))


def _best_few(decision: Decision, most: int) -> list[Candidate]:
    """The best candidates, the winner always among them, in the table's order."""
    ranked = sorted(
        decision.candidates,
        key=lambda c: (c is not decision.best, -round(c.score / decision.at.unit, 9)),
    )
    return sorted(ranked[:most], key=lambda candidate: candidate.position)


def _worked(
    decision: Decision, compact: bool, columns: Sequence[Hashable] | None
) -> list[Candidate]:
    if columns is not None:
        return [candidate for candidate in decision.candidates if candidate.name in columns]
    if compact:
        return _best_few(decision, 1)
    are_few = len(decision.candidates) <= _MOST_WORKED
    return _best_few(decision, _MOST_WORKED if are_few else _FEW_WORKED)


def _comparison(decision: Decision, measure: Measure) -> list[Block]:
    shown = _best_few(decision, _MOST_COMPARED)
    if len(shown) < 2:
        return []
    binary = decision.at.settings.binary
    are_cut = binary or any(not candidate.column.is_category for candidate in shown)
    has_gaps = not binary and any(candidate.missing for candidate in shown)
    figures = [_figures(candidate, measure, has_gaps) for candidate in shown]
    header = [_("Column"), *[_("Best split")] * are_cut, *figures[0]]
    rows = [
        [
            short(candidate.name),
            *[_split_text(candidate, binary)] * are_cut,
            *(cell if isinstance(cell, str) else cell.write(TEXT) for cell in numbers.values()),
        ]
        for candidate, numbers in zip(shown, figures, strict=True)
    ]
    blocks: list[Block] = [Heading(_("Comparison"), 2), Table(header, rows, 1 + are_cut)]
    if len(shown) < len(decision.candidates):
        message = _("These are the best {shown} of {count:,} columns. columns=[...] works any.")
        blocks.append(say(message.format(shown=len(shown), count=len(decision.candidates))))
    return blocks


def _split_text(candidate: Candidate, binary: bool) -> str:
    if candidate.column.is_category and not binary:
        return _("by value")
    return short(candidate.branches[0].condition.label)


def _figures(candidate: Candidate, measure: Measure, has_gaps: bool) -> dict[str, Number | str]:
    figures: dict[str, Number | str] = {}
    if has_gaps:
        figures[_("Share known")] = Number(candidate.known_share)
        figures["H(K)"] = Number(candidate.before.impurity)
    figures[_(measure.after_title)] = measure.after(candidate)
    figures[_(measure.gain_title)] = measure.gain(candidate.gain)
    if isinstance(candidate, GuardedCandidate):
        figures[_("Penalty")] = Number(candidate.test.penalty)
    if candidate.ratio is not None and candidate.split_information is not None:
        figures[_("Split information")] = Number(candidate.split_information)
        figures[_("Gain ratio")] = Number(candidate.ratio) if candidate.net_gain >= 0 else "-"
    if isinstance(candidate, GuardedCandidate):
        figures[_("Status")] = _("qualifies") if candidate.qualifies else _("is out")
    return figures
