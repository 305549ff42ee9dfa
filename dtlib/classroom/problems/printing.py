"""A student's paper and its key, as HTML to print. Each printed page has the sheet's number."""

from collections.abc import Sequence
from html import escape
from string import ascii_lowercase

from dtlib.classroom.explanation.formats import as_html
from dtlib.classroom.problems.model import Problem, Task, marks_text
from dtlib.language import _, get_language

_LINES_PER_MARK = 3

# A section is laid out as a table, because browsers repeat a table's header on every page.
_STYLE = """
@page { margin: 16mm }
body { max-width: 180mm; margin: auto }
body { font: 11pt/1.35 Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
section { display: table; table-layout: fixed; width: 100% }
section + section, .paper + .paper { break-before: page }
header { display: table-header-group; break-inside: avoid }
header > div, h2, .task { display: flex; justify-content: space-between; gap: 2em }
header > div { align-items: baseline; border-bottom: 1pt solid; margin-bottom: 0.8em }
header span { max-height: 4.05em; overflow: hidden; overflow-wrap: anywhere }
code { overflow-wrap: anywhere; font-size: 9pt }
h1 { font-size: 15pt; margin: 0.4em 0; flex: none }
h2 { font-size: 13pt; margin: 0.9em 0 0.3em }
h3, h4 { font-size: 11pt; margin: 0.8em 0 0.2em }
h4 { font-weight: normal; font-style: italic }
h2, h3, h4, h2 + p, h3 + p, .task, p:has(+ table, + pre) { break-after: avoid }
p, ul, pre { margin: 0.5em 0; break-inside: avoid }
.task { margin: 1em 0 0 }
.task b { flex: none }
hr { height: 7mm; margin: 0; border: 0; border-bottom: 0.5pt dotted #999; break-inside: avoid }
.task + hr, .task + hr + hr { break-after: avoid }
.drawing { break-inside: avoid; height: 60mm }
table { border-collapse: collapse; border-block: 1pt solid; margin: 0.5em 0 }
table, pre { break-inside: avoid; font-size: 10pt }
th { border-bottom: 0.5pt solid }
th, td { padding: 0 0.8em; text-align: left }
.number { text-align: right; font-variant-numeric: tabular-nums }
.fraction { display: inline-grid; vertical-align: middle; text-align: center; line-height: 1.15 }
.fraction > :first-child { border-bottom: 0.5pt solid }
"""


def sheet(number: int, name: str, problems: Sequence[Problem]) -> str:
    """Each question on a new page, with room to write under each of its tasks."""
    questions = []
    for n, problem in enumerate(problems, 1):
        given, tasks, by_hand = problem.parts()
        steps = map(_task, ascii_lowercase, tasks)
        body = "\n".join([_heading(n, problem), as_html([*given, by_hand]), *steps])
        questions.append(f'<div class="paper">{body}</div>')
    return _section(_("Decision trees"), number, name, problems, questions)


def key(number: int, name: str, problems: Sequence[Problem]) -> str:
    advice = _("A slip costs its own mark only: give later marks for work that follows from it.")
    label, parts = _("The full working: "), [f"<p>{escape(advice)}</p>"]
    for n, problem in enumerate(problems, 1):
        call = f"<code>{escape(problem.call)}.solution</code>"
        source = f"<p>{escape(label)}{call}</p>"
        parts += [_heading(n, problem), source, as_html(problem.key.blocks)]
    return _section(_("Answer key"), number, name, problems, parts)


def page(title: str, sections: list[str]) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    body = "\n".join(sections)
    start = f'<!doctype html>\n<html lang="{get_language()}">'
    return f"{start}\n<head>{head}</head>\n<body>\n{body}\n</body>\n</html>\n"


def _heading(number: int, problem: Problem) -> str:
    title = _("Question {number}").format(number=number)
    return f"<h2><span>{escape(title)}</span> <span>{marks_text(problem.marks)}</span></h2>"


def _task(letter: str, task: Task) -> str:
    text = f"<span>({letter}) {escape(task.text)}</span> <b>[{marks_text(task.marks)}]</b>"
    room = (
        '<div class="drawing"></div>' if task.is_drawing else "<hr>" * _LINES_PER_MARK * task.marks
    )
    return f'<p class="task">{text}</p>{room}'


def _section(
    title: str, number: int, name: str, problems: Sequence[Problem], parts: list[str]
) -> str:
    owner = _("Sheet {number}. Name: {name}").format(number=number, name=name or "_" * 24)
    header = f"<header><div><h1>{escape(title)}</h1><span>{escape(owner)}</span></div></header>"
    total = _("Total: {marks}.").format(marks=marks_text(sum(one.marks for one in problems)))
    body = "\n".join([f"<p><b>{escape(total)}</b></p>", *parts])
    return f"<section>\n{header}\n<div>{body}</div>\n</section>"
