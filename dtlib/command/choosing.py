"""A choice of lessons: read it as it was typed, and mend the links of what is chosen."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from nbformat import NotebookNode

from dtlib.command import CommandError, wordings
from dtlib.command.folders import read_notebook
from dtlib.language import _

_RANGE = re.compile(r"(\d*)-(\d*)")
_TO = re.compile(r"(?<![^\W\d])\s*(?:[-‐–—−~:至到]+|\.{2,}|\bto\b)\s*(?![^\W\d])")
_LESSON = re.compile(r"\blessons?\s*|第|课")
_LINK = re.compile(r"(?<!!)\[([^\]\n]*)\]\(([^):\s]+\.ipynb)(?:#[^)]*)?\)")


def chosen(typed: list[str], lessons: list[Path]) -> list[Path]:
    """The lessons that these words name, in the course's order."""
    text = unicodedata.normalize("NFKC", ",".join(typed)).casefold()
    text = re.sub(r",([-–—~]|to),", r"\1", text)  # the shell parted "1 - 5"
    text = _TO.sub("-", re.sub(r"[^,;\s]*[/\\]", "", text))
    pieces = [piece.strip() for piece in re.split(r"[,;、，]|\band\b", text) if piece.strip()]
    found = {lesson for piece in pieces or [""] for lesson in _named(piece, lessons)}
    return sorted(found)


def mend_links(
    notebook: NotebookNode, path: Path, present: Collection[Path], lessons: list[Path]
) -> None:
    """Lead previous and next to the lessons that are present, and make other dead links text."""

    def target(link: re.Match[str]) -> Path:
        return Path(os.path.normpath(path.parent / link[2]))

    def lead_on(line: str) -> str:
        link = _LINK.search(line)
        if not link or target(link) in present or target(link).name not in names:
            return line
        beside = [one for one in lessons if target(link).with_name(one.name) in present]
        if target(link).name < path.name and path.name in names:
            nearest = [one for one in beside if one.name < path.name][-1:]
        else:
            nearest = [one for one in beside if one.name > path.name][:1]
        if not nearest:
            return ""
        address = link[2].replace(target(link).name, nearest[0].name)
        return line.replace(link[0], f"[{_title(nearest[0])}]({address})")

    def navigate(text: str) -> str:
        return "\n\n".join(filter(None, map(lead_on, text.split("\n\n"))))

    def unlink(text: str) -> str:
        return _LINK.sub(lambda link: link[0] if target(link) in present else link[1], text)

    names = {lesson.name for lesson in lessons}
    for cell in notebook.cells:
        if "navigation" in cell.metadata.get("tags", []) and path.name in names:
            wordings.reword(cell, navigate)
        wordings.reword(cell, unlink)


def _named(piece: str, lessons: list[Path]) -> list[Path]:
    numbers = {int(lesson.name[:2]): lesson for lesson in lessons}
    bare = _TO.sub("-", _LESSON.sub("", piece).strip())
    if piece in ("all", "全部"):
        return lessons
    if bare.isdecimal() and int(bare) in numbers:
        return [numbers[int(bare)]]
    if (ends := _RANGE.fullmatch(bare)) and bare != "-":
        first, last = int(ends[1] or min(numbers)), int(ends[2] or max(numbers))
        if first in numbers and last in numbers and first <= last:
            return [numbers[number] for number in numbers if first <= number <= last]
    elif not bare.isdecimal() and (matches := _by_name(piece, lessons)):
        if len(matches) == 1:
            return matches
        lessons = matches
    elif len(words := bare.split()) > 1:
        return [lesson for word in words for lesson in _named(word, lessons)]
    message = _(
        "{piece!r} does not name one lesson or a range of them. Type numbers or names, "
        "such as --lessons 1-5,8, from these:"
    )
    listed = [f"{lesson.stem}  {_title(lesson).partition('· ')[2]}" for lesson in lessons]
    raise CommandError("\n  ".join([message.format(piece=piece), *listed]))


def _by_name(piece: str, lessons: list[Path]) -> list[Path]:
    """The lessons whose file name or title is this, or else has it."""
    wanted = _letters(piece.removesuffix(".ipynb"))
    names = {lesson: [_letters(lesson.stem), _letters(_title(lesson))] for lesson in lessons}
    exact = [x for x in lessons if any(wanted in (name, name[2:]) for name in names[x])]
    if exact or not re.search(r"[a-z]{2}\w|[^\x00-\x7f]", wanted):  # too little to go by
        return exact
    return [lesson for lesson in lessons if any(wanted in name for name in names[lesson])]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]|\band\b|(?<=_)and(?=_)", "", text.casefold())


def _title(lesson: Path) -> str:
    prose = "\n".join(c.source for c in read_notebook(lesson).cells if c.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else lesson.stem
