"""`dtcourse check`: run a folder's notebooks under strict nbval, in a scratch copy."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from nbformat import NotebookNode

from dtlib.classroom.checking import NO_SUCH_EXERCISE, WAS_WITHDRAWN, WITHDRAWN, all_exercises
from dtlib.command import links, saved_checks
from dtlib.command.folders import read_notebook, require_notebooks
from dtlib.language import _, ngettext

SANITISE = Path(__file__).with_name("nbval.cfg")
_SETTINGS = "[pytest]\npython_files =\nnorecursedirs =\n"  # notebooks only, in every subfolder
# IPython looks in its history for the ; that silences a cell, and nbval keeps no history.
_STARTUP = """
get_ipython().events.register(
    "pre_run_cell",
    lambda cell: get_ipython().history_manager.input_hist_parsed.append(
        get_ipython().transform_cell(cell.raw_cell)
    ),
)
"""


def check(folder: Path) -> int:
    """Return 0 if every cell was saved with the output that it gives now and no link is dead."""
    notebooks = find_notebooks(folder)
    require_notebooks(notebooks, folder)
    unrun = {path: cells for path in notebooks if (cells := unrun_cells(path))}
    passed = _passes_nbval(folder.resolve())
    for path, cells in unrun.items():
        message = _("{path} was saved with code cells not run (counting from 0): {cells}")
        print(message.format(path=path, cells=", ".join(map(str, cells))))
    unknown = [(path, number) for path in notebooks for number in unknown_exercises(path)]
    for path, number in unknown:
        message = _("{path} checks exercise {number}, which does not exist. Mend the number.")
        print(message.format(path=path, number=number))
    dead = [(path, address) for path in notebooks for address in dead_links(path)]
    for path, address in dead:
        print(
            _("{path} links to {address}, which is not there.").format(path=path, address=address)
        )
    if dead:
        print(
            _(
                "The check failed. Mend or remove those links. To leave lessons out with "
                "their links mended, use dtcourse copy --lessons."
            )
        )
    if unrun or unknown or not passed:
        print(
            _(
                "The check failed. Mend any error above. Then, in each notebook named, choose "
                "Kernel > Restart Kernel and Run All Cells, read the outputs, and save."
            )
        )
    if dead or unrun or unknown or not passed:
        return 1
    message = ngettext(
        "{count} notebook runs and gives its saved outputs.",
        "All {count} notebooks run and give their saved outputs.",
        len(notebooks),
    )
    print(message.format(count=len(notebooks)))
    return 0


def find_notebooks(folder: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(folder, followlinks=True):
        ignored = not_copied(parent, folders + files)
        folders[:] = [name for name in folders if name not in ignored]
        found += [Path(parent, name) for name in files if name not in ignored]
    return sorted(path for path in found if path.suffix == ".ipynb")


def unrun_cells(path: Path) -> list[int]:
    """The code cells that nbval would pass unchecked, numbered as it numbers them."""
    code = [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    return [
        number
        for number, cell in enumerate(code)
        if cell.source.strip() and cell.get("execution_count") is None
    ]


def unknown_exercises(path: Path) -> list[str]:
    """The exercise numbers that `dtlib.check` did not know, going by the saved outputs."""
    return saved_checks.numbers_in(NO_SUCH_EXERCISE, read_notebook(path).cells)


def dead_links(path: Path) -> list[str]:
    """The local files and attachments that a notebook's prose names, and that are not there."""
    from dtlib.command.site.conversion import as_html  # nbconvert is slow to import

    notebook = read_notebook(path)
    prose = [NotebookNode(x, metadata={}) for x in notebook.cells if x.cell_type == "markdown"]
    named = [address for _tag, _attribute, address in links.addresses(as_html(notebook, prose))]
    targets = {unquote(address): links.target(address, path.absolute()) for address in named}
    return [address for address, file in targets.items() if file and not os.path.exists(file)]


def _not_compared() -> str:
    """What nbval leaves out, with whatever a check said of an exercise since withdrawn."""
    withdrawn = [number for number, one in all_exercises().items() if one is WITHDRAWN]
    return SANITISE.read_text(encoding="utf-8") + "".join(
        f"\nregex: (?s){before}{re.escape(number)}\\b.*\nreplace: WITHDRAWN\n"
        for before, _after in saved_checks.around_the_number(WAS_WITHDRAWN)
        for number in withdrawn
    )


def not_copied(parent: str, names: list[str]) -> set[str]:
    """Checkpoints and other hidden things, environments, and links to nowhere or back up."""
    here = Path(parent).resolve()
    return {
        name
        for name in names
        if name.startswith(".")
        or not (here / name).exists()
        or here.is_relative_to((here / name).resolve())
        or any((here / name / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    }


def _passes_nbval(folder: Path) -> bool:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        copy = scratch / "copy" / "notebooks"  # pytest reads a [ in this path as a parameter
        shutil.copytree(folder, copy, ignore=not_copied, copy_function=shutil.copyfile)
        if folder.name == "solutions" and (folder.parent / "data").is_dir():
            shutil.copytree(folder.parent / "data", copy.parent / "data", ignore=not_copied)
        (scratch / "pytest.ini").write_text(_SETTINGS, encoding="utf-8")
        (scratch / "nbval.cfg").write_text(_not_compared(), encoding="utf-8")
        startup = scratch / "ipython" / "profile_default" / "startup"
        startup.mkdir(parents=True)
        (startup / "semicolon.py").write_text(_STARTUP, encoding="utf-8")
        command = [
            *(sys.executable, "-P", "-m", "pytest", "-c", str(scratch / "pytest.ini")),
            *("--rootdir=.", "--noconftest", "--no-header", "-p", "no:doctest"),
            *("-p", "no:cacheprovider", "-p", "nbval.plugin", "--nbval", "--nbval-current-env"),
            f"--nbval-sanitize-with={scratch / 'nbval.cfg'}",
        ]
        return subprocess.run(command, cwd=copy, env=_environment(scratch)).returncode == 0


def _environment(scratch: Path) -> dict[str, str]:
    """The user's environment, less their settings and plugins for pytest and IPython."""
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")},
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "IPYTHONDIR": str(scratch / "ipython"),
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8",
    }
