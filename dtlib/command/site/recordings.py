"""Get the frames of a notebook's sliders by running it, and keep them for the next export."""

import json
import os
import re
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import matplotlib
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from platformdirs import user_cache_path

from dtlib.command.checking import not_copied
from dtlib.command.folders import read_notebook
from dtlib.command.installing import INSTALL_TAG
from dtlib.language import _

#: What `dtlib.classroom.sliders.recording.record` gives.
Recording = dict[str, Any]

TIME_LIMIT = 300  # seconds for one notebook

_MIME_TYPE = "application/vnd.dtlib.recording+json"
_SET_UP = f"""
__import__("dtlib.classroom.sliders.recording", fromlist=["*"]).record_sliders({_MIME_TYPE!r})
"""
_CALL = re.compile(r"^dtlib\.sliders\.(?:entropy|threshold|depth|alpha)\(", re.MULTILINE)
_DRAWING_CODE = ("plots/**/*.py", "classroom/sliders/*.py")


def saved_sliders(cell: NotebookNode) -> list[NotebookNode]:
    """The outputs that are a slider's still: those marked so, or else that of a plain call."""
    stills = [
        output
        for output in cell.get("outputs", [])
        if {"image/png", "text/plain"} <= output.get("data", {}).keys()
    ]
    marked = [output for output in stills if output.metadata.get("slider")]
    return marked or (stills[-1:] if _CALL.search(cell.source) else [])


def description(still: NotebookNode) -> str:
    """The words and numbers of a picture, which tell one slider from another on any system."""
    return still.data["text/plain"]


def of_lesson(path: Path) -> dict[str, Recording]:
    """The sliders of one of the course's own lessons, by the description of each one's still."""
    cells = read_notebook(path).cells
    wanted = [description(still) for cell in cells for still in saved_sliders(cell)]
    if kept := _all_kept(wanted):
        return kept
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        found = {
            description(still): recording
            for cell, recordings in _run(cells, wanted, Path(scratch), path)
            for still, recording in zip(saved_sliders(cell), recordings, strict=False)
        }
    return _keep(found)


def of_own_notebook(path: Path, source: Path, wanted: Collection[str]) -> dict[str, Recording]:
    """Those of the wanted sliders that running the notebook gives again, just as they were saved.

    It runs in a copy of `source`, with its private cells, on which a public slider may depend.
    """
    if kept := _all_kept(wanted):
        return kept
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "notebooks")
        shutil.copytree(source, copy, ignore=not_copied, copy_function=shutil.copyfile)
        folder = copy / path.parent.relative_to(source)
        found = {
            recording["description"]: recording
            for _cell, recordings in _run(read_notebook(path).cells, wanted, folder, path)
            for recording in recordings
            if recording["description"] in wanted
        }
    return _keep(found)


def _run(
    cells: list[NotebookNode], wanted: Collection[str], folder: Path, path: Path
) -> Iterator[tuple[NotebookNode, list[Recording]]]:
    """Each code cell up to the last wanted slider, with the sliders that it shows when run."""
    print(_("Running {name} to draw its sliders.").format(name=path.name), flush=True)
    code = [
        cell
        for cell in cells
        if cell.cell_type == "code" and INSTALL_TAG not in cell.metadata.get("tags", [])
    ]
    while code and not any(description(still) in wanted for still in saved_sliders(code[-1])):
        code.pop()
    fresh = new_notebook(cells=[new_code_cell(_SET_UP), *(new_code_cell(c.source) for c in code)])
    deadline = time.monotonic() + TIME_LIMIT
    client = NotebookClient(
        fresh,
        # This Python, whatever kernels the user has installed.
        AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        allow_errors=True,  # a lesson may show an error on purpose
        timeout_func=lambda _cell: max(1, round(deadline - time.monotonic())),
        shutdown_kernel="immediate",
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
    )
    with TemporaryDirectory(ignore_cleanup_errors=True) as settings:
        environment = os.environ | {"IPYTHONDIR": settings}
        with suppress(CellTimeoutError, DeadKernelError):  # what was drawn before that counts
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
    for cell, ran in zip(code, fresh.cells[1:], strict=True):
        shown = [output.get("data", {}) for output in ran.outputs]
        yield cell, [data[_MIME_TYPE] for data in shown if _MIME_TYPE in data]


def _all_kept(wanted: Collection[str]) -> dict[str, Recording] | None:
    with suppress(OSError, ValueError):
        return {still: json.loads(_place(still).read_bytes()) for still in wanted}
    return None


def _keep(recordings: dict[str, Recording]) -> dict[str, Recording]:
    for still, recording in recordings.items():
        with suppress(OSError):  # then the next export draws again
            place = _place(still)
            place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = place.with_name(uuid4().hex)
            draft.write_text(json.dumps(recording), encoding="utf-8")
            draft.replace(place)
    return recordings


def _place(still: str) -> Path:
    name = sha256(_drawing_code() + still.encode("utf-8", "replace")).hexdigest()[:32]
    return user_cache_path("dtcourse", appauthor=False) / f"{name}.json"


@cache
def _drawing_code() -> bytes:
    """A fingerprint of what, besides its words and numbers, decides how a slider looks."""
    package = Path(__file__).parents[2]
    files = [path for pattern in _DRAWING_CODE for path in sorted(package.glob(pattern))]
    code = b"".join(path.read_bytes() for path in files)
    return sha256(matplotlib.__version__.encode() + code).digest()
