"""Run an edition's cells, fill in the numbers of its prose, and make the finished notebook."""

import json
import re
import shutil
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode, write
from nbformat.v4 import new_code_cell, new_notebook

from authoring.editions import Edition, SourceError, labs
from authoring.palette import in_a_palette
from authoring.source import draft
from dtlib.command import contents, wordings

_BLANK = re.compile(r"«(.+?)(?::([+,]*(?:\.\d+)?[dfeg%]?))?»")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def is_hidden(cell: NotebookNode) -> bool:
    return "hidden" in cell.metadata.get("tags", [])


def _wordings(cell: NotebookNode) -> list[tuple[Any, Any]]:
    """Where a cell may have blanks, as holders and keys: its prose, alt text, page and slides."""
    slides = cell.metadata.get("slides", [])
    return [
        *([(cell, "source")] if cell.cell_type == "markdown" else []),
        *((cell.metadata, key) for key in ("alt", "page") if key in cell.metadata),
        *((slides, position) for position in range(len(slides))),
    ]


def fill(cell: NotebookNode, numbers: list[str]) -> None:
    """Write these into the cell's blanks. They are kept, so that it can be checked unrun."""
    remaining = iter(numbers)
    for holder, key in _wordings(cell):
        holder[key] = _BLANK.sub(lambda _blank: next(remaining), holder[key])
    if numbers:
        cell.metadata["numbers"] = numbers
    wordings.seal(cell)


def seal(notebook: NotebookNode) -> str:
    """A fingerprint of what the cells say, by which the build knows that nobody edited them."""
    return contents.seal_of([cell.source for cell in notebook.cells])


@contextmanager
def scratch_folder(edition: Edition) -> Iterator[Path]:
    """A folder to run a notebook in, with sample files and earlier labs in their usual place."""
    with TemporaryDirectory() as name:
        if (edition.lesson_folder / "data").exists():
            shutil.copytree(edition.lesson_folder / "data", Path(name) / "data")
        (Path(name) / "solutions").mkdir()
        folder = Path(name) / "solutions" if edition.solved else Path(name)
        for earlier in labs()[: edition.lab - 1] if edition.lab else []:
            cells = draft(replace(edition, lesson=earlier))
            write(new_notebook(cells=cells), folder / f"{earlier}.ipynb")
        yield folder


def run(cells: list[NotebookNode], folder: Path) -> None:
    """Run the cells in a new kernel, leaving their outputs in them."""
    notebook = new_notebook()
    notebook.cells = cells
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
        resources={"metadata": {"path": str(folder)}},
    ).execute()


def execute(edition: Edition) -> NotebookNode:
    """The finished notebook."""
    cells = draft(edition)
    probes = [_probe(cell) for cell in cells]
    with scratch_folder(edition) as folder:
        run([cell for pair in zip(cells, probes, strict=True) for cell in pair], folder)

    notebook = new_notebook(metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}})
    count = 0
    for cell, probe in zip(cells, probes, strict=True):
        if is_hidden(cell):
            continue
        fill(cell, json.loads(probe.outputs[0].text) if probe.source else [])
        cell.id = f"cell-{len(notebook.cells)}"
        notebook.cells.append(cell)
        if cell.cell_type == "code":
            count += 1
            _tidy_outputs(cell, count)
    notebook.metadata["course"] = {"language": edition.language, "seal": seal(notebook)}
    if edition.lab:
        notebook.metadata.course["lab"] = edition.lab
    return notebook


def _probe(cell: NotebookNode) -> NotebookNode:
    """A cell that prints the values of this cell's blanks."""
    blanks = [blank for holder, key in _wordings(cell) for blank in _BLANK.findall(holder[key])]
    values = ", ".join(_formatting(expression, layout) for expression, layout in blanks)
    return new_code_cell(f"print(__import__('json').dumps([{values}]))" if blanks else "")


def _formatting(expression: str, layout: str) -> str:
    """Code that writes the expression's value, with a half rounded up as in the pictures."""
    if fixed := re.search(r"\.(\d+)([f%])", layout):
        decimals = int(fixed[1]) + (2 if fixed[2] == "%" else 0)
        expression = f"__import__('dtlib').rounding.rounded(({expression}), {decimals})"
    return f"format(({expression}), {layout!r})"


def _tidy_outputs(cell: NotebookNode, count: int) -> None:
    cell.execution_count = count
    # A widget lives only in its kernel. A slider's still picture stays; a progress bar goes.
    for output in cell.outputs:
        output.get("data", {}).pop(_WIDGET, None)
    cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise SourceError(f"This cell warns:\n{cell.source}\n{output.text}")
        if "execution_count" in output:
            output.execution_count = count
        if "image/png" in output.get("data", {}):
            if not {"figure", "alt"} <= cell.metadata.keys():
                raise SourceError(f'Give this cell figure="name" and "# alt:":\n{cell.source}')
            output.metadata.setdefault("image/png", {})["alt"] = cell.metadata["alt"]
            png = in_a_palette(b64decode(output.data["image/png"]))
            output.data["image/png"] = b64encode(png).decode("ascii")
