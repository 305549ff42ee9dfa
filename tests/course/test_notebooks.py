"""What nbval lets through: notebooks that are unrun, out of step, or carry warnings."""

import re
from functools import cache

import nbformat
import pytest
from PIL import Image

from authoring.build import figures
from authoring.editions import ROOT, editions
from authoring.execution import fill, is_hidden, seal
from authoring.source import draft

REBUILD = "Run: uv run python -m authoring.build"
each_edition = pytest.mark.parametrize("edition", editions(), ids=str)


@cache
def saved(edition):
    return nbformat.read(edition.path, as_version=4)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def outputs(edition):
    return [output for cell in saved(edition).cells for output in cell.get("outputs", [])]


def test_every_notebook_has_a_source():
    found = {p for p in (ROOT / "notebooks").rglob("*.ipynb") if p.name[:2].isdigit()}
    found = {p for p in found if ".ipynb_checkpoints" not in p.parts}
    assert found == {edition.path for edition in editions()}


@each_edition
def test_notebook_says_what_its_source_and_the_pasted_functions_say(edition):
    notebook = saved(edition)
    expected = [cell for cell in draft(edition) if not is_hidden(cell)]
    for cell, actual in zip(expected, notebook.cells, strict=True):
        fill(cell, actual.metadata.get("numbers", []))
        assert actual.source == cell.source, REBUILD
        for key in ("tags", "alt", "figure", "name", "page", "slides", "seal"):
            assert actual.metadata.get(key) == cell.metadata.get(key), REBUILD
        assert "«" not in actual.source
    assert notebook.metadata.course.seal == seal(notebook)


@each_edition
def test_every_cell_was_run_in_order(edition):
    code = [cell for cell in saved(edition).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:  # these would switch nbval off
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert not tagged(cell, "raises-exception")


@each_edition
def test_outputs_have_no_warnings_errors_hidden_rows_or_local_paths(edition):
    for output in outputs(edition):
        assert output.output_type != "error" and output.get("name") != "stderr"
        text = output.get("text") or output.data.get("text/plain", "")
        assert not re.search(r"Warning:|site-packages|/tmp/|np\.(float|int|str_)| at 0x", text)
        assert "<th>...</th>" not in output.get("data", {}).get("text/html", "")


@each_edition
def test_each_picture_has_alt_text_and_text_that_nbval_can_compare(edition):
    for output in outputs(edition):
        if "image/png" in output.get("data", {}):
            assert output.metadata["image/png"]["alt"]
            assert "axes:" in output.data["text/plain"]


def test_figure_files_are_the_notebooks_pictures():
    expected = {}
    for edition in editions():
        if not edition.solved:
            expected |= figures(edition, saved(edition))
    assert set((ROOT / "figures").rglob("*.png")) == set(expected)
    assert [path.name for path, png in expected.items() if path.read_bytes() != png] == []


@pytest.mark.parametrize(("name", "calls"), [("steps.gif", 8), ("zh/steps.gif", 5)])
def test_the_readmes_animation_has_a_frame_for_each_node_of_the_books_tree(name, calls):
    with Image.open(ROOT / "figures" / name) as animation:
        assert animation.n_frames == calls


@each_edition
def test_solutions_pass_their_checks_and_stubs_do_not(edition):
    exercises = [cell for cell in saved(edition).cells if tagged(cell, "exercise")]
    assert len(exercises) >= 3
    right, untried = {"en": (": right.", ": not tried yet."), "zh": ("：正确。", "：还没有作答。")}[
        edition.language
    ]
    for cell in exercises:
        said = "".join(output.get("text", "") for output in cell.outputs)
        assert said.strip().endswith(right if edition.solved else untried)


@each_edition
def test_lesson_has_one_your_table_cell(edition):
    [cell] = [cell for cell in saved(edition).cells if tagged(cell, "your-table")]
    assert "my_target = " in cell.source


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_imports_only_textbook_functions_that_an_earlier_one_built(language):
    built = set()
    for edition in editions():
        if edition.language == language and not edition.solved:
            cells = saved(edition).cells
            code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
            for module, names in re.findall(r"from dtlib\.textbook\.(\w+) import (.+)", code):
                assert {f"{module}.{name}" for name in names.split(", ")} <= built, edition
            built |= {name for cell in cells for name in cell.metadata.get("paste", "").split()}


def broken_links(text, folder):
    text = re.sub(r"```.*?```|`[^`\n]*`|\$[^$\n]*\$", "", text, flags=re.DOTALL)
    targets = re.findall(r"\]\(([^)#\s]+)[^)]*\)", text)
    return [name for name in targets if "://" not in name and not (folder / name).exists()]


@each_edition
def test_links_in_a_notebook_lead_somewhere(edition):
    prose = "\n".join(c.source for c in saved(edition).cells if c.cell_type == "markdown")
    assert broken_links(prose, edition.path.parent) == []


def test_links_in_the_docs_lead_somewhere():
    assert broken_links("[a](nowhere.md) [b](README.md#top)", ROOT) == ["nowhere.md"]
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]:
        assert broken_links(page.read_text(encoding="utf-8"), page.parent) == [], page
