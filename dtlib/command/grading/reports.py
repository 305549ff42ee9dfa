"""The table of marks, and each student's page of feedback."""

from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dtlib.classroom.saving import as_csv
from dtlib.command.grading.copies import copies
from dtlib.command.grading.masters import points
from dtlib.command.grading.submissions import Submission, readable
from dtlib.language import _, get_language, using_language

FEEDBACK = Path("feedback")
MOST_LISTED = 10  # notes, or names, in one cell of the table

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


def page_names(submissions: list[Submission]) -> dict[Submission, Path]:
    """A name for each page. No two differ only by case, which Windows and macOS would confuse."""
    named: dict[str, tuple[Submission, Path]] = {}
    for work in submissions:
        name, number = work.student, 1
        while name.casefold() in named:
            number += 1
            name = f"{work.student}-{number}"
        named[name.casefold()] = work, FEEDBACK / f"{name}.html"
    return dict(named.values())


def table(pages: dict[Submission, Path]) -> bytes:
    """The headings are English in either language, for the programs that read them."""
    alike = copies(list(pages))
    labs = {work.master.lab: work.master for work in pages if work.master}
    steps = [number for lab in sorted(labs) for number in labs[lab].tests]
    rows = [
        {
            "student": work.student,
            **_marks(work, steps),
            "same_as": _sources(alike[work]),
            "note": _listed(_notes(work), " "),
            "file": readable(work.file),
            "feedback": page.as_posix(),
        }
        for work, page in pages.items()
    ]
    return as_csv(pd.DataFrame(rows))


def _marks(work: Submission, steps: list[str]) -> dict[str, str]:
    master = work.master
    marked = master.tests if master and not work.could_not_run else {}
    earned = {number: work.verdict(number).earned for number in marked}
    numbers: dict[str, Any] = {
        "score": None if work.could_not_run else work.score,
        "maximum": master and master.maximum,
        "still_to_mark": master and master.by_hand,
        "lab": master and master.lab,
        **{f"step {number}": earned.get(number) for number in steps},
    }
    return {heading: "" if value is None else f"{value:g}" for heading, value in numbers.items()}


def _sources(alike: dict[Submission, float]) -> str:
    """The likest first. One that is not wholly the same has its share after its name."""
    names = [
        other.student + ("" if share == 1 else f" ({int(100 * share)}%)")
        for other, share in sorted(alike.items(), key=lambda item: -item[1])
    ]
    return _listed(names, "; ")


def _notes(work: Submission) -> list[str]:
    """Each only once, although a cell may have been run several times."""
    return list(dict.fromkeys(map(str, work.notes)))


def _listed(items: list[str], between: str) -> str:
    return between.join(items[:MOST_LISTED] + ["..."] * (len(items) > MOST_LISTED))


def feedback(work: Submission) -> bytes:
    """In the language of the student's own notebook, and with nothing of anyone else's."""
    master = work.master
    with using_language(master.language if master else get_language()):
        lines, steps = [], []
        if master and not work.could_not_run:
            message = _("Points: {earned:g} of {maximum:g}.")
            lines.append(message.format(earned=work.score, maximum=master.maximum))
            if master.by_hand:
                message = _("The report, worth {points:g} of them, is still to be marked.")
                lines.append(message.format(points=master.by_hand))
            code = {name: cell.source for cell in work.cells for name in cell.function_names}
            steps = [
                {
                    "title": f"{number} {name}",
                    "earned": work.verdict(number).earned,
                    "points": points(master.tests[number]),
                    "verdict": work.verdict(number).text or _("This step could not be checked."),
                    "code": code.get(name, ""),
                }
                for number, name in master.functions.items()
            ]
        page = _TEMPLATES.get_template("feedback.html.j2").render(
            language=get_language(),
            student=work.student,
            title=master.title if master else "",
            lines=lines,
            notes=_notes(work),
            steps=steps,
            your_code=_("Your code"),
        )
    return page.encode()
