"""`dtcourse export`: the lessons as linked pages and as slides, with all that they need."""

from pathlib import Path

from nbformat import NotebookNode

from dtlib.classroom.editions import edition_folder
from dtlib.command import CommandError, audience, contents, republishing, wordings
from dtlib.command.audience import Audience
from dtlib.command.folders import (
    as_url,
    language_of,
    languages_of_notebooks,
    read_notebook,
    require_notebooks,
    require_room,
    write_files,
)
from dtlib.command.links import Linker
from dtlib.command.site import conversion, decks, exercises, front, layouts, pages
from dtlib.command.site.frames import Frames
from dtlib.language import LANGUAGES, _, get_language, ngettext


def export(
    folder: Path,
    solutions: bool = False,
    source: Path | None = None,
    lecturer: bool = False,
    install: str | None = None,
    replace: bool = False,
    run: bool = False,
) -> int:
    """Export the notebooks in `source`, or else the course's own. Return 1 if one lacks a file."""
    readers = Audience.LECTURER if lecturer else Audience(int(solutions))
    source = source and source.resolve()
    facts = republishing.describe(folder, source, readers)
    republishing.require_own_folder(folder, source, readers)
    source, paths = _find(source, readers)
    require_room(folder)
    if not replace:
        republishing.require_same_source(folder, facts["source"])

    notebooks, censored = _published(paths, readers)
    linker = Linker(source, notebooks, readers)
    files = layouts.shared_assets() | _site(source, notebooks, linker, Frames(source, run), install)
    censored_pages = [page for path in censored for page in _pages_of(path, source)]
    stale = republishing.stale_files(folder, files, readers, censored_pages)
    write_files(folder, files, stale, export=facts)

    for path, loss in linker.losses:
        print(f"{path.relative_to(source)}: {loss}")
    for name in republishing.forgotten_pages(folder):
        if name not in files:
            print(_("{path} is no part of this export, and is still there.").format(path=name))
    print(_("Open {path} in a browser.").format(path=folder / "index.html"))
    return int(any(linker.losses.values()))


def _find(source: Path | None, readers: Audience) -> tuple[Path, list[Path]]:
    """The folder to export from, and the notebooks in it that these readers may be given."""
    solutions = readers >= Audience.WITH_SOLUTIONS
    if source is None:
        source = edition_folder(get_language()).resolve()
        paths = contents.notebooks(source, solutions)
    else:
        paths = sorted(source.glob("[!.]*.ipynb"))
        paths += sorted(source.glob("solutions/[!.]*.ipynb")) if solutions else []
        held = set(languages_of_notebooks(source)) or {language_of(source) or get_language()}
        if get_language() not in held:
            message = _(
                "The notebooks in {folder} are in the other language, and an export does not "
                "translate them. Use --lang {language}, or name other notebooks."
            )
            raise CommandError(message.format(folder=source, language=held.pop()))
        others = {path.parent.name for path in source.glob("[!.]*/[!.]*.ipynb")}
        for name in sorted(others - {"solutions", "labs", "private", *LANGUAGES}):
            reason = _("Notebooks in a subfolder are not exported.")
            print(_("Left out {path}. {reason}").format(path=source / name, reason=reason))
    require_notebooks(paths, source)
    return source, paths


def _published(paths: list[Path], readers: Audience) -> tuple[dict[Path, NotebookNode], list[Path]]:
    """The notebooks as these readers may see them, and those from which cells were withheld."""
    notebooks, censored = {}, []
    for path in paths:
        notebook = read_notebook(path)
        if reason := audience.why_withheld(readers, path, notebook):
            print(_("Left out {path}. {reason}").format(path=path, reason=reason))
            continue
        if count := audience.withhold_cells(readers, notebook):
            message = ngettext(
                "Left out {count} private or solution cell of {path}.",
                "Left out {count} private or solution cells of {path}.",
                count,
            )
            print(message.format(count=count, path=path))
            censored.append(path)
        notebooks[path] = notebook
    if not notebooks:
        raise CommandError(_("No notebook is left to export."))
    for path, notebook in notebooks.items():
        if contents.solution_of(path) not in notebooks:
            wordings.drop_mentions_of_solutions(notebook.cells)
    return notebooks, censored


def _pages_of(path: Path, source: Path) -> tuple[Path, Path]:
    name = path.relative_to(source)
    return name.with_suffix(".html"), name.with_suffix(".slides.html")


def _site(
    source: Path,
    notebooks: dict[Path, NotebookNode],
    linker: Linker,
    frames: Frames,
    install: str | None,
) -> dict[Path, bytes]:
    """Each notebook's page and slides, the files that they refer to, and the index."""
    files: dict[Path, bytes] = {}
    entries, texts = [], []
    for path, notebook in notebooks.items():
        page, slides = _pages_of(path, source)
        root = "../" * (len(page.parts) - 1)
        frames.add_controls(notebook, path)
        with exercises.taken_from(notebook):
            text = pages.body(notebook)
        deck = decks.body(notebook, with_notes=linker.readers is Audience.LECTURER)
        for cells in (text, deck):
            linker.relink(cells, path, root)
            files |= frames.link(cells, root)
        linker.losses |= {(path, loss): False for loss in conversion.losses(notebook)}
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
    return linker.files | {Path("index.html"): index} | files
