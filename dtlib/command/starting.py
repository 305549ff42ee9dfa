"""`dtcourse start`: open JupyterLab at the first lesson."""

import os
import sys
from pathlib import Path

from dtlib.command.copying import copy, remembered_lessons
from dtlib.command.folders import as_url, language_of, require_room
from dtlib.language import _, get_language

_USUAL_FOLDERS = {"en": Path("decision-trees"), "zh": Path("decision-trees-zh")}


def usual_folder(language: str | None) -> Path:
    """The copy that the student is in or made here before, or else the place for a new one."""
    for folder in (Path(), *_USUAL_FOLDERS.values()):
        held = language_of(folder)
        if held and language in (None, held):
            return folder
    return _USUAL_FOLDERS[language or "en"]


def first_lesson(folder: Path, solutions: bool) -> Path:
    """The lesson to open. The course is copied only if need be, so deleted lessons stay away.

    A new copy is for someone learning alone, and has the solutions. A hand-out does not gain them.
    """
    require_room(folder)
    names = [Path(lesson.name) for lesson in remembered_lessons(folder)]
    present = [name for name in names if (folder / name).exists()]
    if solutions or not present or present == names[1:]:
        copy(folder, solutions or not (present or language_of(folder)))
        return names[0]
    return present[0]


def start(folder: Path, solutions: bool, browser: bool, port: int | None) -> int:
    """Run JupyterLab until it is stopped. Its token and its address are left to Jupyter.

    It runs in this very process, so that however the command is ended, JupyterLab ends too.
    """
    from jupyterlab.labapp import LabApp  # slow to import

    from dtlib.command.lab_settings import course_settings

    lesson = first_lesson(folder, solutions)
    options = [
        "--ServerApp.root_dir=.",
        f"--LabApp.default_url=/lab/tree/{as_url(lesson)}",
        f"--LabApp.user_settings_dir={course_settings(get_language())}",
    ]
    if not browser:
        options.append("--no-browser")
    if port is not None:
        options.append(f"--port={port}")
    message = _("Opening {lesson} in JupyterLab. To stop it, press Ctrl+C here twice.")
    print(message.format(lesson=folder / lesson), flush=True)
    os.chdir(folder)
    os.environ.update(_kernel_environment())
    LabApp.launch_instance(options)
    return 0


def _kernel_environment() -> dict[str, str]:
    """Put this environment's kernel before any of the user's own, which would lack dtlib."""
    places = [str(Path(sys.prefix, "share", "jupyter")), os.environ.get("JUPYTER_PATH")]
    return {"JUPYTER_PATH": os.pathsep.join(filter(None, places)), "PYTHONUTF8": "1"}
