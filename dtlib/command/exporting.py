"""`dtcourse export`: the lessons as linked pages and as slides, with all that they need."""

from pathlib import Path

from nbformat import NotebookNode

from dtlib.classroom.editions import edition_folder
from dtlib.command import audience, contents, links, wordings
from dtlib.command.folders import (
    as_url,
    read_notebook,
    require_notebooks,
    require_room,
    write_files,
)
from dtlib.command.site import decks, front, layouts, pages
from dtlib.language import _, get_language


def export(
    folder: Path,
    solutions: bool = False,
    source: Path | None = None,
    lecturer: bool = False,
    install: str | None = None,
) -> None:
    """Export the notebooks in `source`, or else the course's own."""
    require_room(folder)
    solutions = solutions or lecturer
    if source is None:
        source = edition_folder(get_language()).absolute()
        notebooks = contents.notebooks(source, solutions)
    else:
        source = source.resolve()
        notebooks = sorted(source.glob("[!.]*.ipynb"))
        notebooks += sorted(source.glob("solutions/[!.]*.ipynb")) if solutions else []
    require_notebooks(notebooks, source)
    write_files(folder, layouts.shared_assets() | _site(source, notebooks, lecturer, install))
    print(_("Open {path} in a browser.").format(path=folder / "index.html"))


def _site(
    source: Path, paths: list[Path], lecturer: bool, install: str | None
) -> dict[Path, bytes]:
    """Each notebook's page and slides, the files that they refer to, and the index."""
    files: dict[Path, bytes] = {}
    entries, texts = [], []
    for path in paths:
        page = path.relative_to(source).with_suffix(".html")
        slides = page.with_suffix(".slides.html")
        root = "../" * (len(page.parts) - 1)
        notebook = _published(path, contents.solution_of(path) in paths, lecturer)
        text, deck = pages.body(notebook), decks.body(notebook, with_notes=lecturer)
        for cells in (text, deck):
            links.relink(cells, path, paths)
            files |= links.linked_files(cells, path, source) | links.extract_pictures(cells, root)
        heading = text.find("h1")
        entry = {
            "title": heading.get_text().strip() if heading else path.stem,
            "page": as_url(page),
            "slides": as_url(slides),
            "root": root,
        }
        files[slides] = decks.render(deck, **entry)
        entries.append(entry)
        texts.append((page, text))
    for entry, (page, text) in zip(entries, texts, strict=True):
        files[page] = pages.render(text, entry, entries)
    # A lecturer's own index.ipynb takes the front page's place.
    index = front.render(entries, [text for _page, text in texts], source, install)
    return {Path("index.html"): index} | files


def _published(path: Path, is_solved: bool, lecturer: bool) -> NotebookNode:
    """A notebook, less what is not for this export's readers or is untrue of it."""
    notebook = read_notebook(path)
    if not is_solved:
        wordings.drop_mentions_of_solutions(notebook.cells)
    if not lecturer:
        audience.drop_private_cells(notebook)
    return notebook
