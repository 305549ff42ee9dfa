"""The front page: what the export holds, how to start, and its lessons."""

from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup

from dtlib.classroom.editions import edition_folder
from dtlib.command import contents, installing
from dtlib.command.folders import read_record
from dtlib.command.site import fitting, layouts, pages
from dtlib.language import N_, _, get_language, ngettext

Entry = dict[str, str]

#: Each part of the course, by the number of its first lesson.
_PARTS = {
    0: N_("Build ID3"),
    5: N_("Put it to the test"),
    7: N_("Real tables"),
    10: N_("Better trees"),
    14: N_("Many trees"),
    17: N_("Going further"),
}


def render(
    entries: list[Entry], texts: list[BeautifulSoup], source: Path, install: str | None
) -> bytes:
    """`texts` are the entries' pages, and `source` is the folder of their notebooks."""
    edition = edition_folder(get_language())
    course = {lesson.with_suffix(".html").name for lesson in contents.lessons(edition)}
    solved = [pages.solution_of(entry, entries) for entry in entries]
    listed: list[dict[str, Any]] = [
        entry | {"solved": solution}
        for entry, solution in zip(entries, solved, strict=True)
        if entry not in solved
    ]
    ours = [entry for entry in listed if unquote(entry["page"]) in course]
    is_original = source.resolve() == edition.resolve()
    address = install or read_record(source).get("install", "")
    words = {
        "start": _("How to start"),
        "read": _("Read it here, with nothing to install:"),
        "slides": _("Slides"),
        "solutions": _("Solutions"),
    }
    return layouts.render(
        "index",
        title=_("Decision trees") if ours else _("Lessons"),
        root="",
        about=_about(len(ours), len(course)),
        cover=_cover(
            [text for entry, text in zip(entries, texts, strict=True) if not entry["root"]]
        ),
        first=listed[0],
        ways=_ways_to_run(address, is_original) if ours else [],
        parts=_parts(listed, ours),
        words=words | fitting.words(),
    )


def _about(ours: int, in_course: int) -> list[str]:
    """Three lines on the course, which promise no lesson that the export lacks."""
    if not ours:
        return []
    if ours == in_course:
        scope = _("{count} lessons lead from entropy and ID3 to random forests and boosting.")
    else:
        scope = ngettext(
            "Here is {count} of its {total} lessons.",
            "Here are {count} of its {total} lessons.",
            ours,
        )
    return [
        _("A course on one real question: whom should a lender lend to?"),
        _("You work each idea by hand, see it as a few lines of Python, and try it on real data."),
        scope.format(count=ours, total=in_course),
    ]


def _cover(texts: list[BeautifulSoup]) -> str:
    """The lessons' picture of a path through a tree, or else their first picture."""
    for choice in (
        f"[data-tags~={pages.COVER}] > .output > .picture",
        ".cell > .output > .picture",
    ):
        for text in texts:
            if picture := text.select_one(choice):
                return str(picture)
    return ""


def _ways_to_run(address: str, is_original: bool) -> list[tuple[str, list[str]]]:
    """Sentences, each with its commands. None installs by name: the course is in no index."""
    language = get_language()
    if address:
        package = installing.requirement(address)
        how = _("To run the notebooks, with Python 3.11 to 3.14, type:")
    else:
        package = f"decision_tree_course-{_version()}-py3-none-any.whl"
        how = _(
            "To run the notebooks, get this file from your lecturer and, "
            "with Python 3.11 to 3.14, type:"
        )
    install = f'pip install "{package}"'
    if not is_original:
        then = _("Then ask your lecturer for these notebooks, and in their folder type:")
        return [(how, [install]), (then, ["jupyter lab"])]
    start = "dtcourse start" + ("" if language == "en" else f" --lang {language}")
    folder = "notebooks" + ("" if language == "en" else f"/{language}")
    clone = _("If you have a clone of the course's repository, and uv, this is enough:")
    return [(how, [install, start]), (clone, [f"uv run jupyter lab {folder}"])]


def _version() -> str:
    try:
        return version("decision-tree-course")
    except PackageNotFoundError:  # a checkout that is run without being installed
        return "VERSION"


def _parts(listed: list[Entry], ours: list[Entry]) -> dict[str, list[Entry]]:
    """The course's lessons by part, and then any other notebooks."""
    parts: dict[str, list[Entry]] = {}
    for entry in ours:
        first = max(number for number in _PARTS if number <= int(entry["page"][:2]))
        parts.setdefault(_(_PARTS[first]), []).append(entry)
    if others := [entry for entry in listed if entry not in ours]:
        parts[_("More") if ours else _("Contents")] = others
    return parts
