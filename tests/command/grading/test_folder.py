"""What is read, written and said. No kernel runs here: each step is simply given one point."""

import json
import os
import sys

import pytest
from bs4 import BeautifulSoup

from authoring.editions import labs
from dtlib.command.arguments import main
from tests.command.grading.handing_in import Lab, marks, require_nbgrader

pytestmark = pytest.mark.full  # nbgrader is an extra, and slow to import


@pytest.fixture
def seeds(monkeypatch):
    """The seed with which each submission was marked."""
    require_nbgrader()
    from dtlib.command.grading import command, submissions

    seen = []

    def mark(work, seed, _cancelled):
        seen.append(seed)
        for step in work.master.tests if work.master else []:
            work.verdicts[step] = submissions.StepMark(1, "A verdict.")

    monkeypatch.setattr(command, "mark", mark)
    return seen


@pytest.fixture
def grade(folder, seeds):
    def grade(*options):
        assert main(["grade", str(folder), *options]) == 0
        return marks(folder / "grades.csv")

    return grade


def test_every_lab_and_language_is_recognised_without_metadata(folder, grade):
    for name in labs():
        for language in ("en", "zh"):
            Lab(name, language).without_metadata().save(folder / f"{name[3]} {language}.ipynb")
    rows = grade()
    assert len(rows) == 12
    for name, row in rows.items():
        lab, language = name.split()
        page = (folder / row["feedback"]).read_text(encoding="utf-8")
        assert row["lab"] == lab and f'lang="{language}"' in page
        assert {step[5] for step in row if step.startswith("step") and row[step]} == {lab}
        assert (row["still_to_mark"] != "0") == (lab == "6")
    assert "still to be marked" in (folder / rows["6 en"]["feedback"]).read_text(encoding="utf-8")


def test_a_lab_is_known_by_its_functions_alone(folder, grade):
    lab = Lab().without_metadata()
    lab.notebook.cells = [lab.cell("def grow_tree(")]
    lab.save(folder / "a.ipynb")
    assert grade()["a"]["lab"] == "1"


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"PK\x03\x04\xff", b"print(1)", b"[]", b"null", b'{"cells": 3}', b'{"cells": [1]}'),
        b'{"cells": [{"cell_type": "code", "source": 5}]}',
        b'{"cells": [], "metadata": {"course": "mine"}}',
        b'{"cells": [{"cell_type": "code", "source": "\\ud800\\u0000"}]}',
        pytest.param(b"[" * 100_000, id="deep"),
    ],
)
def test_a_file_that_is_no_lab_costs_only_its_own_marks(content, folder, grade):
    Lab().save(folder / "b.ipynb")
    (folder / "a.ipynb").write_bytes(content)
    rows = grade()
    assert (rows["a"]["score"], rows["b"]["score"]) == ("0", "8") and rows["a"]["note"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_notepad_is_read(encoding, folder, grade):
    lab = Lab(language="zh")
    lab.save(folder / "a.ipynb").write_text(json.dumps(lab.notebook, ensure_ascii=False), encoding)
    assert grade()["a"]["score"] == "8"


def test_too_large_a_file_or_too_much_code_is_refused(folder, grade):
    Lab().add("x = 1\n" * 100_000).save(folder / "code.ipynb")
    with (folder / "file.ipynb").open("wb") as file:
        file.truncate(201 * 10**6)
    rows = grade()
    assert "500,000 characters" in rows["code"]["note"] and "200 MB" in rows["file"]["note"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
def test_names_stay_text_and_each_has_its_own_page(folder, grade):
    names = ["=A1", "+a", "-a", "@a", "<b>&", 'a,"b"\nc', "李 雷", "Bo", "bo", "J. R. Doe", "x/y"]
    for name in [*names, os.fsdecode("张".encode("gbk"))]:
        Lab(solved=False).save(folder / f"{name}.ipynb")
    rows = grade()
    assert set(rows) == {"'=A1", "'+a", "'-a", "'@a", *names[4:], r"\xd5\xc5"}
    assert (folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,score,")
    assert len({row["feedback"].casefold() for row in rows.values()}) == len(rows)
    for name, row in rows.items():
        page = BeautifulSoup((folder / row["feedback"]).read_bytes(), "html.parser")
        assert page.h1.text == name.removeprefix("'")


def test_the_seed_is_secret_fresh_and_kept(folder, mine, grade, seeds, capsys):
    for place in (folder, mine):
        Lab().save(place / "a.ipynb")
    grade()
    assert seeds[0] in capsys.readouterr().out
    grade()
    main(["grade", str(mine)])
    grade("--seed", "0")
    grade()
    assert seeds[0] == seeds[1] != seeds[2] and len(seeds[0]) == 16 and seeds[3:] == ["0", "0"]


def test_a_second_run_keeps_the_lecturers_changes(folder, grade, capsys):
    for name in "abc":
        Lab().save(folder / f"{name}.ipynb")
    grade()
    edited = [folder / "grades.csv", folder / "feedback" / "a.html"]
    for path in edited:
        path.write_text("student\nmine")
    (folder / "b.ipynb").rename(folder / "late.ipynb")
    grade()
    assert [path.read_text() for path in edited] == ["student\nmine"] * 2
    assert list(marks(folder / "grades-2.csv")) == ["a", "c", "late"]
    assert sorted(path.stem for path in (folder / "feedback").iterdir()) == ["a", "c", "late"]
    said = capsys.readouterr().out
    assert "grades-2.csv" in said and "not marked" not in said


def test_copies_are_pointed_out_but_stubs_and_short_likenesses_are_not(folder, grade):
    Lab().save(folder / "first.ipynb")
    disguised = Lab(language="zh")
    for cell in disguised.notebook.cells:
        cell.source = cell.source.replace("its_", "some_").replace("result", "r") + "\n# mine"
    disguised.save(folder / "second.ipynb")
    Lab().answer("make_leaf", "def make_leaf(y):\n    return {}").save(folder / "third.ipynb")
    for name in ("idle", "idle too"):
        Lab(solved=False).save(folder / f"{name}.ipynb")
    for name in ("begun", "begun too"):
        first_step = Lab().cell("def count_labels(").source
        Lab(solved=False).answer("count_labels", first_step).save(folder / f"{name}.ipynb")
    rows = grade()
    assert {name for name in rows if rows[name]["same_as"]} == {"first", "second", "third"}
    assert rows["first"]["same_as"].startswith("second; third (9")


def test_monstrous_code_does_not_stop_the_search_for_copies(folder, grade):
    deep, huge = "+".join("1" * 1500), "0x" + "f" * 9000
    for name in "ab":
        Lab().add(f"def f():\n    return {deep}, {huge}").save(folder / f"{name}.ipynb")
    assert grade()["a"]["same_as"] == "b"


def test_the_command_speaks_the_classs_language(folder, grade, capsys):
    Lab(language="zh").save(folder / "a.ipynb")
    grade()
    assert "沙箱" in capsys.readouterr().out
    grade("--lang", "en")
    assert "sandbox" in capsys.readouterr().out


def test_a_folder_without_notebooks_is_named(folder, seeds, capsys):
    assert main(["grade", str(folder)]) == 1
    assert "There is no folder" in capsys.readouterr().err and not folder.exists()


def test_without_the_extra_one_message_says_how_to_get_it(folder, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert main(["grade", str(folder)]) == 1
    said = capsys.readouterr().err
    assert 'pip install ".[marking]"' in said
    assert "dtlib" not in said and "decision-tree-course" not in said
