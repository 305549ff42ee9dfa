"""Read the command line, choose the language, and run the command."""

import re
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from dtlib.command import CommandError
from dtlib.command.checking import check
from dtlib.command.copying import copy
from dtlib.command.folders import language_of
from dtlib.command.starting import start, usual_folder
from dtlib.language import LANGUAGES, _, set_language


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # the locale's encoding may have no Chinese
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    early = ArgumentParser(prog="dtcourse", add_help=False)  # --help follows --lang too
    early.add_argument("--lang", choices=LANGUAGES)
    asked, others = early.parse_known_args(arguments)
    set_language(asked.lang or "en")
    options = _parsed(others)
    try:
        if options.command == "grade":
            return _grade(options.folder, options.seed, asked.lang)
        folder = options.folder or usual_folder(asked.lang)
        held = language_of(options.source or folder) or language_of(folder)
        set_language(asked.lang or held or "en")
        return _run(options, folder)
    except CommandError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        message = _("A file could not be read or written: {error}")
        print(message.format(error=error), file=sys.stderr)
    return 1


def _run(options: Namespace, folder: Path) -> int:
    if options.command == "start":
        return start(folder, options.solutions, not options.no_browser, options.port)
    if options.command == "check":
        return check(folder)
    if options.command == "copy":
        copy(folder, options.solutions, options.install, options.lessons, options.ci)
    else:
        from dtlib.command.exporting import export  # nbconvert is slow to import

        return export(
            folder,
            options.solutions,
            options.source,
            options.lecturer,
            options.install,
            options.replace,
            options.run,
        )
    return 0


def _grade(folder: Path, seed: str | None, language: str | None) -> int:
    if not find_spec("nbgrader"):
        raise CommandError(
            _(
                "Marking needs nbgrader. In the folder that you installed the course from, run: "
                'pip install ".[marking]"\n'
                "With uv, run: uv run --extra marking dtcourse grade FOLDER"
            )
        )
    try:
        from dtlib.command.grading.command import grade

        return grade(folder, seed, language)
    except KeyboardInterrupt:
        print(_("Marking was stopped before it was finished."), file=sys.stderr)
        return 130


def _parsed(arguments: list[str]) -> Namespace:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command == "copy" and options.folder is None:
        # In `copy --lessons 1 3 FOLDER`, argparse takes the folder for one more lesson.
        if len(options.lessons or []) < 2 or re.fullmatch(r"[\d\s,-]+", options.lessons[-1]):
            parser.error(_("Name the folder first: dtcourse copy FOLDER"))
        options.folder = _folder(options.lessons.pop())
    return options


def _folder(text: str) -> Path:
    return Path(text).expanduser()  # Windows shells leave ~ to the program


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="dtcourse", description=_("The decision tree course."))
    parser.set_defaults(source=None)
    choice = parser.add_subparsers(dest="command", required=True)
    purposes = {
        "start": _("open the course in JupyterLab, copying it first if need be"),
        "copy": _("put the course in a folder, keeping any file that you have changed"),
        "check": _("run a folder's notebooks, and compare their outputs with the saved ones"),
        "export": _("write the lessons as web pages and slides that need no network"),
        "grade": _("mark the labs that students handed in, and write grades.csv and feedback"),
    }
    commands = {
        name: choice.add_parser(name, help=purpose, description=purpose)
        for name, purpose in purposes.items()
    }
    for name, command in commands.items():
        command.add_argument(
            "folder",
            metavar="FOLDER",
            type=_folder,
            nargs="?" if name in ("start", "copy") else None,
        )
        command.add_argument(
            "--lang",
            choices=LANGUAGES,
            help=_("English or Chinese; by default the folder's language, or else English"),
        )
        if name not in ("check", "grade"):
            command.add_argument(
                "--solutions", action="store_true", help=_("include the solved notebooks")
            )
    commands["start"].add_argument(
        "--no-browser", action="store_true", help=_("print the address instead of opening it")
    )
    commands["start"].add_argument("--port", type=int, help=_("the port for JupyterLab"))
    commands["copy"].add_argument(
        "--install",
        metavar="ADDRESS",
        help=_("start each lesson by installing the course from this git URL or wheel"),
    )
    commands["copy"].add_argument(
        "--lessons",
        nargs="+",
        action="extend",
        metavar="LESSON",
        help=_("only these, by number or name, such as 1-5,8; all for the whole course"),
    )
    commands["copy"].add_argument(
        "--ci",
        action="store_true",
        help=_("add a GitHub workflow that checks the folder; it needs --install"),
    )
    commands["export"].add_argument(
        "--from",
        dest="source",
        metavar="NOTEBOOKS",
        type=_folder,
        help=_("export the notebooks in this folder instead of the course's own"),
    )
    commands["export"].add_argument(
        "--install",
        metavar="ADDRESS",
        help=_("tell readers to install the course from this git URL or wheel"),
    )
    commands["export"].add_argument(
        "--lecturer",
        action="store_true",
        help=_("your own export: with speaker notes, private cells and the solutions"),
    )
    commands["export"].add_argument(
        "--replace",
        action="store_true",
        help=_("go ahead although the folder's pages were made from other notebooks"),
    )
    commands["grade"].add_argument(
        "--seed", help=_("makes the checks' tables; by default a secret one, kept for this folder")
    )
    commands["export"].add_argument(
        "--run",
        action="store_true",
        help=_("run the notebooks that have sliders of your own, so that those move too"),
    )
    return parser
