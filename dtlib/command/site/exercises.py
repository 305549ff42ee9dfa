"""An open exercise's cell in an export: what is given and, on a page, a place to answer."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape

from nbformat import NotebookNode
from nbformat.v4 import new_output

from dtlib.classroom.checking import OWN, Answer, Verdict, all_exercises, in_words
from dtlib.classroom.checking.sealing import unseal
from dtlib.command.site import answers, layouts
from dtlib.language import LANGUAGES, _, using_language

_SEALED = re.compile(
    r"""^dtlib\.exercise\(\s*["'](.+?)["'],\s*sealed=["']([\w+/=]+)["'],?\s*\)""", re.MULTILINE
)


@contextmanager
def taken_from(notebook: NotebookNode) -> Iterator[None]:
    """Take the lecturer's sealed exercises out of the cells, and know them for one page."""
    before = dict(OWN)
    OWN.clear()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for number, text in _SEALED.findall(cell.source):
                with suppress(ValueError):  # a damaged one is left to the notebook
                    OWN[number] = unseal(text)
            cell.source = _SEALED.sub("", cell.source)
    try:
        yield
    finally:
        OWN.clear()
        OWN.update(before)


def parsed(source: str) -> ast.Module:
    """The cell's statements, or none if it is not plain Python. Magics are passed over."""
    lines = ["" if line.startswith(("%", "!")) else line for line in source.split("\n")]
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for "\d"
            return ast.parse("\n".join(lines))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def without_stubs(cell: NotebookNode, with_forms: bool) -> NotebookNode:
    """The cell less its `...` and its checks. Any other cell, or a solved one, stays as it is."""
    code = parsed(cell.source)
    checks = {line: number for line in code.body if (number := _checked_number(line))}
    stubs = [line for line in ast.walk(code) if isinstance(line, ast.stmt) and _is_stub(line)]
    if not stubs or not (checks or "exercise" in cell.metadata.get("tags", [])):
        return cell
    forms = [form for number in checks.values() if (form := _form(number))]
    if not forms or len(forms) < len(checks):
        forms.append(note(_("This exercise is done in the notebook, which checks your code.")))
    elif any(isinstance(stub, ast.Expr) for stub in stubs):
        forms.insert(0, note(_("This one needs some code: work it out in the notebook.")))
    outputs = _without_verdicts(cell.outputs, list(checks.values())) + (forms if with_forms else [])
    return NotebookNode(cell, source=_given(cell.source, [*stubs, *checks]), outputs=outputs)


def note(text: str) -> NotebookNode:
    """An output that says what needs the notebook."""
    return _html(f'<p class="in-notebook">{escape(text)}</p>')


def _checked_number(line: ast.stmt) -> str | None:
    match line:
        case ast.Expr(ast.Call(function, [ast.Constant(str(number)), *_rest])):
            return number if ast.unparse(function) in ("dtlib.check", "check") else None
    return None


def _is_stub(line: ast.stmt) -> bool:
    value = getattr(line, "value", None)
    return isinstance(value, ast.Constant) and value.value is ...


def _given(source: str, dropped: list[ast.stmt]) -> str:
    """The source without these statements. What stands before one on its line stays."""
    lines = source.split("\n")
    for statement in sorted(dropped, key=lambda line: (-line.lineno, -line.col_offset)):
        start = statement.lineno - 1
        before = lines[start].encode()[: statement.col_offset].decode().rstrip("; \t")
        lines[start : statement.end_lineno] = [before] if before else []
    return "\n".join(lines).strip()


def _without_verdicts(outputs: list[NotebookNode], numbers: list[str]) -> list[NotebookNode]:
    """What the cell showed, apart from the lines that say that nothing has been tried."""
    untried = []
    for language in LANGUAGES:
        with using_language(language):
            untried += [re.escape(in_words(number, Verdict("not tried"))) for number in numbers]
    pattern = re.compile("|".join(untried))
    shown = [
        NotebookNode(output, text=pattern.sub("", output.text)) if "text" in output else output
        for output in outputs
    ]
    return [output for output in shown if "text" not in output or output.text.strip()]


def _form(number: str) -> NotebookNode | None:
    exercise = (all_exercises() | OWN).get(number)
    table = answers.verdicts(number, exercise) if isinstance(exercise, Answer) else None
    if table is None:
        return None
    words = {
        "label": _("Your answer to {number}").format(number=number),
        "check": _("Check"),
        "how": _("Type one number, such as 0.25, 1/4 or 25%.")
        if "ranges" in table
        else _("Type a word or a letter. If there are several, put commas between them."),
        "read": _("Read as {value}."),
        "no_scripts": _("Checking an answer needs JavaScript."),
    }
    return _html(layouts.render("answer", number=number, table=table, words=words).decode())


def _html(text: str) -> NotebookNode:
    return new_output("display_data", data={"text/html": text})
