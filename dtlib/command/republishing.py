"""Export into a folder that has been used before, leaving nothing there that is now withdrawn."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from dtlib.command import CommandError
from dtlib.command.audience import Audience
from dtlib.command.folders import (
    RECORD,
    as_url,
    fingerprint,
    is_unchanged,
    languages_of_notebooks,
    read_record,
    recorded_files,
)
from dtlib.language import _

_COURSE = "course"
# Version 0.1.0 recorded no source. Its export of the course is known by the words of its pages.
_FIRST_PAGES = Path(__file__).with_name("first_pages.txt")
_FIRST_LESSONS = 17
_MARK_OF_A_PAGE = b'assets/code.css">'


def describe(folder: Path, source: Path | None, readers: Audience) -> dict[str, str]:
    """What the record says of an export. It is published too, so it names no folder."""
    origin = _COURSE
    if source is not None:
        folder = folder.resolve()
        way = os.path.relpath(source, folder) if source.drive == folder.drive else source
        origin = fingerprint(as_url(Path(way)).encode())[:16]
    return {"source": origin, "audience": readers.name.lower()}


def require_own_folder(folder: Path, source: Path | None, readers: Audience) -> None:
    """Refuse a folder whose publication would publish notebooks or the lecturer's pages."""
    is_copy = any(name.suffix == ".ipynb" for name in recorded_files(folder))
    holds_source = source and source.is_relative_to(folder.resolve())
    if is_copy or holds_source or any(languages_of_notebooks(folder)):
        message = _(
            "{folder} holds notebooks, which would be published with the pages. "
            "Export into a folder of its own."
        )
        raise CommandError(message.format(folder=folder))
    if readers is Audience.LECTURER:
        others = [folder, *folder.resolve().parents]
        clashes = [one for one in others if _readers_of(one) not in (None, Audience.LECTURER)]
    else:
        others = [record.parent for record in folder.glob(f"*/{RECORD}")]
        clashes = [one for one in others if _readers_of(one) is Audience.LECTURER]
    if clashes:
        message = _(
            "There is an export for other readers in {folder}, and students would get your "
            "private pages with theirs. Keep the two exports in folders side by side."
        )
        raise CommandError(message.format(folder=clashes[0]))


def require_same_source(folder: Path, origin: str) -> None:
    """Refuse to put other notebooks' pages in the place of the lecturer's own."""
    before = _facts(folder).get("source")
    if before in (origin, _COURSE) or _readers_of(folder) is None:
        return
    if before is None and (origin != _COURSE or _is_first_course(folder)):
        return
    message = _(
        "The pages in {folder} were made from other notebooks. Name those with --from, "
        "or add --replace to put these in their place."
    )
    raise CommandError(message.format(folder=folder))


def stale_files(
    folder: Path, files: Mapping[Path, bytes], readers: Audience, censored: Collection[Path]
) -> list[Path]:
    """The files to remove. It refuses if one that has to go is not as it was written.

    `censored` are the pages from which cells were withheld, so an older version may not stay.
    """
    recorded = recorded_files(folder)
    present = [name for name in recorded if (folder / name).is_file()]
    changed = [name for name in present if not is_unchanged(folder, name, recorded)]
    outdated = [
        name
        for name in [*changed, *_unrecorded_pages(folder, recorded)]
        if name not in files
        or fingerprint(files[name]) not in (recorded.get(name), _fingerprint_of(folder / name))
    ]
    before = _readers_of(folder)
    is_narrower = before is None or before > readers
    in_the_way = [
        name
        for name in outdated
        if (name in recorded and name not in files)
        or (name.suffix == ".html" and (is_narrower or name in censored))
    ]
    if in_the_way:
        message = _(
            "Nothing was exported. These files in {folder} may show what is now withdrawn or "
            "private, and you may have changed them. Move them out of it or delete them:"
        )
        raise CommandError("\n  ".join([message.format(folder=folder), *map(str, in_the_way)]))
    kept = b"".join((folder / name).read_bytes() for name in changed if name.suffix == ".html")
    return [
        name
        for name in recorded
        if name not in files and (name.suffix == ".html" or as_url(name).encode() not in kept)
    ]


def forgotten_pages(folder: Path) -> list[Path]:
    """Pages that look like an export's but are not in the record, such as a renamed one."""
    return list(_unrecorded_pages(folder, recorded_files(folder)))


def _unrecorded_pages(folder: Path, recorded: Collection[Path]) -> Iterator[Path]:
    for path in sorted([*folder.glob("*.html"), *folder.glob("solutions/*.html")]):
        name = path.relative_to(folder)
        if name not in recorded and path.is_file() and _MARK_OF_A_PAGE in path.read_bytes():
            yield name


def _fingerprint_of(path: Path) -> str:
    return fingerprint(path.read_bytes())


def _facts(folder: Path) -> dict[str, Any]:
    facts = read_record(folder).get("export")
    return facts if isinstance(facts, dict) else {}


def _readers_of(folder: Path) -> Audience | None:
    """Who the export in this folder was for, if there is one."""
    if (stated := str(_facts(folder).get("audience")).upper()) in Audience.__members__:
        return Audience[stated]
    pages = [name for name in recorded_files(folder) if name.suffix == ".html"]
    if any(name.parts[0] == "solutions" for name in pages):
        return Audience.WITH_SOLUTIONS
    return Audience.STUDENTS if pages else None


def _is_first_course(folder: Path) -> bool:
    recorded = recorded_files(folder)
    decks = [name for name in recorded if name.name.endswith(".slides.html")]
    pages = [name.with_name(name.name.replace(".slides.", ".")) for name in decks]
    known = _FIRST_PAGES.read_text(encoding="utf-8").split()
    return sum(len(name.parts) == 1 for name in pages) == _FIRST_LESSONS and all(
        _words(folder / name) in known for name in pages if is_unchanged(folder, name, recorded)
    )


def _words(page: Path) -> str:
    text = BeautifulSoup(page.read_bytes(), "html.parser").get_text()
    return fingerprint("".join(text.split()).encode())[:8]
