"""The labs' notebooks are in step with their sources, and are what nbgrader expects."""

import re
from copy import deepcopy
from dataclasses import replace

import pytest

from authoring import translations
from authoring.editions import ROOT, Edition, editions, labs
from authoring.execution import execute
from authoring.source import draft, translated_pairs
from dtlib.classroom.labs.checks import steps_of
from tests.command.grading.handing_in import require_nbgrader
from tests.course import test_notebooks as lessons
from tests.course.test_chinese import CHINESE, bold_that_shows_its_asterisks
from tests.course.test_notebooks import saved, tagged
from tests.course.test_rebuild import numbers

EDITIONS = editions(labs())
each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=str)
each_open = pytest.mark.parametrize("edition", [e for e in EDITIONS if not e.solved], ids=str)


def marks(cell):
    return cell.metadata.get("nbgrader", {})


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_there_are_six_labs_and_each_notebook_has_a_source():
    found = (ROOT / "notebooks").rglob("lab[0-9]_*.ipynb")
    found = {path for path in found if ".ipynb_checkpoints" not in path.parts}
    assert found == {edition.path for edition in EDITIONS} and len(labs()) == 6


@each_edition
def test_a_lab_meets_the_standards_of_a_lesson(edition):
    lessons.test_notebook_says_what_its_source_and_the_pasted_functions_say(edition)
    lessons.test_every_cell_was_run_in_order(edition)
    lessons.test_outputs_have_no_warnings_errors_hidden_rows_or_local_paths(edition)
    lessons.test_each_picture_has_alt_text_and_text_that_nbval_can_compare(edition)
    for cell in saved(edition).cells:
        assert cell.cell_type == "code" or bold_that_shows_its_asterisks(cell.source) == []


@pytest.mark.parametrize("lab", labs())
def test_a_lab_is_translated_and_its_english_has_not_changed_since(lab):
    assert translations.record_path(lab).read_text() == translations.record(lab)
    for english, chinese in translated_pairs(lab):
        assert english.count("\n?? ") == chinese.count("\n?? "), english
        assert CHINESE.search(chinese) or not re.search(r"[a-z]+ [a-z]+ [a-z]+", english), english


@each_edition
def test_the_points_are_20_and_only_the_solutions_earn_them(edition):
    notebook = saved(edition)
    assert notebook.metadata.course.lab == edition.lab
    marked = [cell for cell in notebook.cells if marks(cell)]
    assert list(map(marks, marked)) == [marks(cell) for cell in draft(edition) if marks(cell)]
    assert all(marks(cell).grade_id.startswith(f"{edition.lab}-") for cell in marked)
    assert sum(marks(cell).get("points", 0) for cell in marked) == 20
    tests = [cell for cell in marked if marks(cell).grade and not marks(cell).solution]
    earned = [float(cell.outputs[-1].data["text/plain"]) for cell in tests]
    assert earned == [step.points * edition.solved for step in steps_of(edition.lab).values()]


@each_open
def test_an_open_lab_has_no_line_of_a_solution(edition):
    solved = "\n".join(cell.source for cell in saved(replace(edition, solved=True)).cells)
    regions = re.findall(r"BEGIN SOLUTION(.*?)\n[^\n]*END SOLUTION", solved, re.DOTALL)
    lines = {line.strip() for region in regions for line in region.splitlines()}
    lines = {line for line in lines if len(line) > 36}
    shown = "\n".join(cell.source for cell in saved(edition).cells)
    library = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "dtlib").rglob("*.py"))
    assert len(lines) > 10
    assert [line for line in lines if line in shown] == []
    for region in regions:
        assert not all(line.strip() in library for line in region.splitlines()) or len(region) < 40


@each_open
def test_each_step_has_hints_one_inside_the_other(edition):
    cells = saved(edition).cells
    for before, cell in zip(cells, cells[1:], strict=False):
        if re.fullmatch(r"\d-\d+-answer", marks(cell).get("grade_id", "")):
            assert re.fullmatch(r"(<details>)+(</details>)+", _details(before.source))


def _details(text):
    return "".join(re.findall(r"</?details>", text))


@each_edition
def test_a_demonstration_waits_in_one_line_and_runs_on_the_students_own_tree(edition):
    shown = [cell for cell in saved(edition).cells if tagged(cell, "demonstration")]
    assert any("Scoreboard(" in cell.source for cell in shown)
    for cell in shown:
        if "is_ready(" in cell.source and not edition.solved:
            assert len(cell.outputs) == len(printed(cell).splitlines()) == 1
    loading = [printed(cell) for cell in shown if "tree_from(" in cell.source]
    assert ["scikit-learn" in said for said in loading] == [not edition.solved] * (edition.lab > 2)


@pytest.mark.full
@each_open
def test_nbgrader_takes_the_solutions_as_a_source_and_the_open_lab_as_a_release(edition):
    require_nbgrader()
    from nbgrader.nbgraderformat import MetadataValidator
    from nbgrader.preprocessors import ClearSolutions, LockCells
    from nbgrader.utils import compute_checksum, determine_grade

    release, source = saved(edition), deepcopy(saved(replace(edition, solved=True)))
    MetadataValidator().validate_nb(release)
    MetadataValidator().validate_nb(source)
    graded = [cell for cell in release.cells if marks(cell).get("grade")]
    assert {determine_grade(cell)[0] for cell in graded} == {0}
    for stage in (LockCells(), ClearSolutions()):
        source, _resources = stage.preprocess(source, {})
    theirs = [cell for cell in source.cells if marks(cell)]
    for ours, generated in zip(filter(marks, release.cells), theirs, strict=True):
        assert marks(ours).checksum == compute_checksum(ours)
        assert ours.metadata.get("editable") == generated.metadata.get("editable")
        assert ours.metadata.deletable == generated.metadata.deletable
        if marks(ours).locked:
            assert marks(ours).checksum == compute_checksum(generated)
        else:
            assert "YOUR" in generated.source and "SOLUTION" not in generated.source


@pytest.mark.full
@pytest.mark.parametrize("lab", labs())
def test_a_fresh_run_upholds_what_the_prose_says(lab):
    edition = Edition(lab, solved=True)
    assert numbers(execute(edition)) == numbers(saved(edition))


def test_the_manual_lists_each_lab():
    manual = (ROOT / "docs" / "labs.md").read_text(encoding="utf-8")
    assert all(f"(../{edition})" in manual for edition in EDITIONS if not edition.solved)
