"""Make an export's sliders and step-throughs move, by giving each a picture for every stop."""

import json
from base64 import b64decode
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from dtlib.classroom.editions import edition_folder
from dtlib.command import contents
from dtlib.command.folders import as_url, read_notebook
from dtlib.command.site import layouts, recordings, step_through
from dtlib.command.site.conversion import NOTEBOOK_ONLY
from dtlib.command.site.recordings import Recording, description, saved_sliders
from dtlib.language import LANGUAGES, _

_FOLDER = Path("assets", "frames")


class Frames:
    """The moving pictures of one export. The notebooks in `source` are run only if `may_run`."""

    def __init__(self, source: Path, may_run: bool) -> None:
        self._source, self._may_run = source, may_run
        self._pictures: dict[str, bytes] = {}
        self._of_course: dict[Path, dict[str, Recording]] = {}

    def add_controls(self, notebook: NotebookNode, path: Path) -> None:
        """Give each slider and step-through HTML that moves, and name those that stay still."""
        cells = [c for c in notebook.cells if NOTEBOOK_ONLY not in c.metadata.get("tags", [])]
        sliders = [(cell, still) for cell in cells for still in saved_sliders(cell)]
        found = self._recordings({description(still) for _cell, still in sliders}, path)
        for cell, still in sliders:
            if recording := found.get(description(still)):
                still.data["text/html"] = self._slider(recording, cell.metadata.get("alt", ""))
            else:
                print(f"{path.relative_to(self._source)}: {self._why_still(cell, still)}")
        for data in (
            output.get("data", {}) for cell in cells for output in cell.get("outputs", [])
        ):
            if calls := step_through.calls_in(data.get("text/html", "")):
                names = [self._name(call.png, ".png") for call in calls]
                data["text/html"] = step_through.as_one_element(calls, names)

    def link(self, cells: BeautifulSoup, root: str) -> dict[Path, bytes]:
        """Point these cells' moving pictures at their files, and give those files."""
        files: dict[Path, bytes] = {}
        for moving in cells.select(".moving[data-stops]:has(img[data-frame])"):
            names = [stop["frame"] for stop in json.loads(str(moving["data-stops"]))]
            files |= {_FOLDER / name: self._pictures[name] for name in names}
            for part in moving.select("[data-frame]"):
                address = root + as_url(_FOLDER / str(part.attrs.pop("data-frame")))
                if part.name == "img":
                    part["src"] = address
                else:
                    part["style"] = f"background-image: url({address})"
        return files

    def _recordings(self, wanted: set[str], path: Path) -> dict[str, Recording]:
        """A slider that is as the course saved it is drawn by the course's own lesson."""
        found: dict[str, Recording] = {}
        for lesson in {self._lessons[still] for still in wanted if still in self._lessons}:
            if lesson not in self._of_course:
                self._of_course[lesson] = recordings.of_lesson(lesson)
            found |= self._of_course[lesson]
        if self._may_run and (own := wanted - found.keys()):
            found |= recordings.of_own_notebook(path, self._source, own)
        return found

    @cached_property
    def _lessons(self) -> dict[str, Path]:
        return dict(_sliders_of_the_course())

    def _why_still(self, cell: NotebookNode, still: NotebookNode) -> str:
        if self._may_run or description(still) in self._lessons:
            message = _(
                "The slider at {line} is a still picture, since running the notebook for up to "
                "{seconds} seconds did not draw it as it was saved. Run all its cells, and save it."
            )
        else:
            message = _(
                "The slider at {line} is a still picture. To make it move, add --run, which runs "
                "this notebook's code."
            )
        lines = cell.source.strip().splitlines() or [""]
        line = next((line for line in reversed(lines) if "sliders." in line), lines[-1])
        return message.format(line=line.strip()[:80], seconds=recordings.TIME_LIMIT)

    def _slider(self, recording: Recording, alt: str) -> str:
        stops = [
            {
                "frame": self._name(b64decode(stop["webp"]), ".webp"),
                "label": stop["label"],
                "words": stop["words"],
                "alt": f"{alt} {stop['words']}".strip(),
            }
            for stop in recording["stops"]
        ]
        keys = _("Enter gives the arrow keys to this slider, and Esc gives them back.")
        return layouts.render("slider", **recording | {"stops": stops, "keys": keys}).decode()

    def _name(self, picture: bytes, suffix: str) -> str:
        name = sha256(picture).hexdigest()[:16] + suffix
        self._pictures[name] = picture
        return name


def _sliders_of_the_course() -> Iterator[tuple[str, Path]]:
    """The description of each slider in the installed lessons, with its lesson."""
    for language in LANGUAGES:
        for lesson in contents.lessons(edition_folder(language)):
            if b"sliders." in lesson.read_bytes():  # far quicker than reading it as a notebook
                for cell in read_notebook(lesson).cells:
                    yield from ((description(still), lesson) for still in saved_sliders(cell))
