"""Small notebooks and a small course for the command's tests."""

import os
from base64 import b64encode
from io import BytesIO

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from dtlib.command.arguments import main

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def ascii_environment(**more):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
    return inherited | ASCII_LOCALE | more


def save(path, *cells, language=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"course": {"language": language}} if language else {}
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def prose(text, *tags):
    return new_markdown_cell(text, metadata={"tags": list(tags)})


def printing(source, text):
    return new_code_cell(source, execution_count=1, outputs=[new_output("stream", text=text)])


def showing(source, data, **metadata):
    outputs = [new_output("display_data", data=data)]
    return new_code_cell(source, execution_count=1, outputs=outputs, metadata=metadata)


def png(width, height):
    content = BytesIO()
    Image.new("RGB", (width, height), "teal").save(content, "png")
    return b64encode(content.getvalue()).decode()


def snapshot(folder):
    """Every file under a folder, with its content."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def small_course(notebooks):
    """Two lessons in both languages, and the litter of somebody who has worked through them."""
    for language, edition in (("en", notebooks), ("zh", notebooks / "zh")):
        for name in ("00_start", "01_next"):
            for folder in (edition, edition / "solutions"):
                text = f"# {name} {language} {folder.name}"
                save(folder / f"{name}.ipynb", prose(text), language=language)
        for litter in ("Untitled", "00_start-Copy1", "02_mine", ".ipynb_checkpoints/00_start"):
            save(edition / f"{litter}.ipynb")
        (edition / "data").mkdir()
        (edition / "data" / "README.md").write_text("`days.csv` has days.", encoding="utf-8")
        for name in ("data/days.csv", "data/marks.csv", "data/ays.csv", "tree.png"):
            (edition / name).write_text(language, encoding="utf-8")


def lab(path, *cells, number=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata={"course": {"lab": number}}), path)
    return path


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def export(folder, source, *options):
    return main(["export", str(folder), *(["--from", str(source)] if source else []), *options])


def read(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def published(folder):
    """The name and content of every file."""
    return b"\n".join(name.encode() + content for name, content in snapshot(folder).items())
