"""Read a user's folder, and write into it without losing anything of theirs."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote_to_bytes
from uuid import uuid4

import nbformat

from dtlib.command import CommandError
from dtlib.language import LANGUAGES, _, get_language, ngettext

# The fingerprint of each file as it was written: a file that still has it holds nobody's work.
RECORD = ".dtcourse.json"


def as_url(path: Path) -> str:
    """A relative path as it is written in a link, the same on every system and in every locale."""
    return quote(os.fsencode(path.as_posix()))


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        message = _("{path} is not a notebook that Jupyter can read. Mend it or move it away.")
        raise CommandError(message.format(path=path)) from error
    return notebook


def require_notebooks(found: list[Path], folder: Path) -> None:
    if not folder.is_dir():
        raise CommandError(_("There is no folder {folder}.").format(folder=folder))
    if not found:
        raise CommandError(_("There are no notebooks in {folder}.").format(folder=folder))


def language_of(folder: Path) -> str | None:
    """The language of the course that this folder holds, if it holds one."""
    if (language := read_record(folder).get("language")) in LANGUAGES:
        return language
    return next(languages_of_notebooks(folder), None)


def languages_of_notebooks(folder: Path) -> Iterator[str]:
    """The language of each of the course's notebooks in this folder."""
    for path in sorted(folder.glob("*.ipynb")):
        with suppress(CommandError, OSError):
            language = read_notebook(path).metadata.get("course", {}).get("language")
            if language in LANGUAGES:
                yield language


def read_record(folder: Path) -> dict[str, Any]:
    """What was written here before. Without a usable record, every file counts as changed."""
    with suppress(OSError, ValueError):
        record = json.loads((folder / RECORD).read_bytes())
        if isinstance(record, dict) and isinstance(record.get("files"), dict):
            return record
    return {}


def recorded_files(folder: Path) -> dict[Path, str]:
    """The fingerprint of each file that was written inside this folder."""
    files = read_record(folder).get("files", {})
    named = {Path(os.fsdecode(unquote_to_bytes(url))): files[url] for url in files}
    return {name: named[name] for name in named if not name.anchor and ".." not in name.parts}


def is_unchanged(folder: Path, name: Path, recorded: Mapping[Path, str]) -> bool:
    """Whether the record proves that this file holds nobody's work."""
    path = folder / name
    is_plain = path.is_file() and not _is_in_the_way(folder, name)
    return is_plain and fingerprint(path.read_bytes()) == recorded.get(name)


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()


def require_room(folder: Path) -> None:
    """Refuse a folder that cannot take the course in the language in use."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(_("{folder} is a file. Name a folder.").format(folder=folder))
    if (held := language_of(folder)) not in (None, get_language()):
        message = _(
            "{folder} holds the course in the other language, and the two editions have the same "
            "file names. Name another folder, or go on with this one by using --lang {language}."
        )
        raise CommandError(message.format(folder=folder, language=held))


def write_files(
    folder: Path, files: Mapping[Path, bytes], stale: Iterable[Path] = (), **facts: Any
) -> None:
    """Write `files` and remove the `stale`, sparing any that is not as it was last written.

    The `facts` go in the record.
    """
    before, recorded = read_record(folder), recorded_files(folder)
    removed, written, kept = [], 0, []
    try:
        for name in stale:
            if is_unchanged(folder, name, recorded):
                _remove(folder, name)
                removed.append(name)
            if not (folder / name).exists():
                recorded.pop(name, None)
        for name, content in files.items():
            path = folder / name
            if _is_in_the_way(folder, name):
                kept.append(name)
            elif path.exists() and path.read_bytes() == content:
                if name in recorded:
                    recorded[name] = fingerprint(content)
            elif not path.exists() or is_unchanged(folder, name, recorded):
                _replace(path, content)
                recorded[name] = fingerprint(content)
                written += 1
            else:
                kept.append(name)
    finally:  # a run that is cut short still answers for what it wrote
        fingerprints = {as_url(name): recorded[name] for name in recorded}
        record = before | {"language": get_language(), "files": fingerprints} | facts
        if record != before and fingerprints:
            _replace(folder / RECORD, json.dumps(record, indent=1).encode())
    _report(folder, written, removed, kept)


def _remove(folder: Path, name: Path) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # only an empty folder goes
        for parent in name.parents[:-1]:
            (folder / parent).rmdir()


def _is_in_the_way(folder: Path, name: Path) -> bool:
    """Whether a link, or a file where a folder belongs or the reverse, lies on this path."""
    path = folder / name
    above = [folder / parent for parent in name.parents[:-1]]
    return (
        any(step.is_symlink() for step in [*above, path])
        or any(step.is_file() for step in above)
        or path.is_dir()
    )


def _replace(path: Path, content: bytes) -> None:
    """Write all or nothing: half a file would pass for a changed one ever after."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _report(folder: Path, written: int, removed: list[Path], kept: list[Path]) -> None:
    if written:
        message = ngettext(
            "Wrote {count} file to {folder}.", "Wrote {count} files to {folder}.", written
        )
        print(message.format(count=written, folder=folder))
    else:
        print(_("There was nothing new to write to {folder}.").format(folder=folder))
    if removed:
        message = ngettext(
            "Removed {count} file that no longer belongs there, and that you had not changed.",
            "Removed {count} files that no longer belong there, and that you had not changed.",
            len(removed),
        )
        print(message.format(count=len(removed)))
        for name in removed:
            if name.parts[0] != "assets" and not name.name.endswith(".slides.html"):
                print(f"  {name}")
    if kept:
        print(_("Kept your version of these. For a fresh one, rename yours and run this again:"))
        print("\n".join(f"  {name}" for name in kept))
