"""Read a lesson's source, and make one edition's cells from it. See docs/writing-a-lesson.md."""

import re
from collections.abc import Iterator
from itertools import groupby

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from authoring import code, lab_cells, slides
from authoring.editions import Edition, SourceError, lessons
from dtlib.command.site.conversion import NOTEBOOK_ONLY

_PROSE = re.compile(r"::: en(?P<options>[ a-z]*)\n(?P<en>.+?)\n::: zh\n(?P<zh>.+)", re.DOTALL)
_EITHER = re.compile(r"⟦(?P<notebook>[^⟧‖]*)‖(?P<page>[^⟧]*)⟧")
_PROSE_TAGS = {"solution": "solution", "notebook": NOTEBOOK_ONLY, "slide": "slide"}
_WORDS = {
    "en": {"solved": " (solutions)", "before": "Previous: ", "after": "Next: "},
    "zh": {"solved": "（习题解答）", "before": "上一课：", "after": "下一课："},
}


def draft(edition: Edition) -> list[NotebookNode]:
    """The edition's cells, not yet run: hidden cells are still there, and numbers are blanks."""
    cells = slides.attach(_cells(edition, lambda en, zh: en if edition.language == "en" else zh))
    words = _WORDS[edition.language]
    if edition.solved:
        cells[0].source = cells[0].source.replace("\n", words["solved"] + "\n", 1)
    for cell in cells:
        _settle_page(cell)
    if edition.lab:
        return lab_cells.finish(cells, edition)
    set_up = next(cell for cell in cells if cell.cell_type == "code")
    set_up.metadata["tags"] = ["skip"]  # imports do not need a slide
    names = lessons()
    position = names.index(edition.lesson)
    links = [
        f"{words[side]}[{title(Edition(names[near], edition.language))}]({names[near]}.ipynb)"
        for side, near in (("before", position - 1), ("after", position + 1))
        if 0 <= near < len(names)
    ]
    footer = "\n\n".join(["---", *links])
    return [*cells, new_markdown_cell(footer, metadata={"tags": ["navigation"]})]


def title(edition: Edition) -> str:
    """The lesson's first heading, in the edition's language."""
    source = edition.source.read_text(encoding="utf-8")
    return re.findall(rf"^::: {edition.language}\n# (.+)$", source, re.MULTILINE)[0]


def translated_pairs(lesson: str) -> list[tuple[str, str]]:
    """Every piece of English in a lesson's source, with its Chinese."""
    pairs = []

    def note(english: str, chinese: str) -> str:
        pairs.append((english, chinese))
        return english

    list(_cells(Edition(lesson, solved=True), note))
    return pairs


def _cells(edition: Edition, choose: code.Choose) -> Iterator[NotebookNode]:
    source = jupytext.reads(lab_cells.source_text(edition), fmt="md:markdown")
    for kind, cells in groupby(source.cells, key=lambda cell: cell.cell_type):
        if kind == "code":
            made = [_code_cell(cell, edition, choose) for cell in cells]
        else:
            blocks = re.split(r"\n+(?=::: en)", "\n\n".join(cell.source for cell in cells).strip())
            made = [_prose_cell(block, choose) for block in blocks if block]
        for cell in made:
            if edition.solved or "solution" not in cell.metadata.get("tags", []):
                yield cell


def _settle_page(cell: NotebookNode) -> None:
    """Part each ⟦in the notebook‖on the page⟧ into the cell's two wordings."""
    if cell.cell_type == "markdown" and _EITHER.search(cell.source):
        cell.metadata["page"] = _EITHER.sub(r"\g<page>", cell.source).strip()
        cell.source = _EITHER.sub(r"\g<notebook>", cell.source).strip()


def _prose_cell(block: str, choose: code.Choose) -> NotebookNode:
    prose = _PROSE.fullmatch(block)
    if not prose or "\n:::" in prose["en"] + prose["zh"]:
        raise SourceError(f"Prose needs '::: en', its text, '::: zh' and its text:\n{block[:200]}")
    options = prose["options"].split()
    if unknown := set(options) - set(_PROSE_TAGS):
        raise SourceError(f"'::: en' takes {list(_PROSE_TAGS)}, not {unknown}")
    tags = [_PROSE_TAGS[option] for option in options]
    text = choose(prose["en"].strip(), prose["zh"].strip())
    return new_markdown_cell(text, metadata={"tags": tags} if tags else {})


def _code_cell(cell: NotebookNode, edition: Edition, choose: code.Choose) -> NotebookNode:
    keys = ("tags", "figure", "paste", "name")
    metadata = {key: cell.metadata[key] for key in keys if key in cell.metadata}
    if "paste" in metadata:
        return new_code_cell(code.pasted(metadata["paste"], cell.source, choose), metadata=metadata)
    if "figure" in metadata:  # a slide shows the picture without the code that draws it
        metadata["tags"] = [*metadata.get("tags", []), "hide-code"]
    text, alt = code.take_alt_text(cell.source, choose)
    if alt:
        metadata["alt"] = alt
    text = code.as_solution(text) if edition.solved else code.as_stub(text)
    text = code.in_one_language(text, choose)
    if edition.solved:
        text = text.replace('"data/', '"../data/')
    return new_code_cell(text, metadata=metadata)
