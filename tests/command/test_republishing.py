"""An export into a folder that has been used before."""

import json
import shutil

import pytest

from dtlib.command import republishing
from dtlib.command.arguments import main
from tests.command.samples import export, png, prose, published, put, save, showing, snapshot


@pytest.fixture
def lessons(mine):
    save(mine / "a.ipynb", prose("# Open"), prose("NOTE", "private"))
    save(mine / "b.ipynb", prose("[d](data/SECRET.csv)"), showing("f()", {"image/png": png(2, 2)}))
    save(mine / "solutions" / "a.ipynb", prose("# SECRET"))
    put(mine / "data" / "SECRET.csv", "1")
    return mine


def edit_record(folder, change):
    record = json.loads((folder / ".dtcourse.json").read_bytes())
    change(record)
    put(folder / ".dtcourse.json", json.dumps(record))


def as_first_release(folder):
    edit_record(folder, lambda record: record.pop("export"))


def is_refused(folder, *arguments):
    before = snapshot(folder)
    return export(folder, *arguments) == 1 and snapshot(folder) == before


@pytest.mark.parametrize("is_old", [False, True])
def test_what_is_withdrawn_goes_with_all_that_only_it_used(lessons, folder, tmp_path, is_old):
    export(folder, lessons, "--solutions")
    if is_old:
        as_first_release(folder)
    put(folder / "CNAME", "mine")
    (lessons / "b.ipynb").unlink()
    assert export(folder, lessons) == 0
    export(tmp_path / "fresh", lessons)
    assert snapshot(folder).keys() == {"CNAME", *snapshot(tmp_path / "fresh")}
    assert b"SECRET" not in published(folder) and not (folder / "solutions").exists()
    assert str(tmp_path.name).encode() not in published(folder)


@pytest.mark.parametrize(
    ("first", "name"),
    [("--solutions", "solutions/a.html"), ("--lecturer", "a.html"), ("--lecturer", "b.html")],
)
def test_a_changed_page_that_must_go_stops_the_export(lessons, folder, capsys, first, name):
    save(lessons / "b.ipynb", prose("[s](solutions/a.ipynb)"))
    export(folder, lessons, first)
    put(folder / name, (folder / name).read_bytes() + b"mine")
    assert is_refused(folder, lessons)
    assert name in capsys.readouterr().err.replace("\\", "/")
    (folder / name).unlink()
    assert export(folder, lessons) == 0


def test_a_changed_page_keeps_its_pictures_until_one_of_its_cells_is_private(lessons, folder):
    export(folder, lessons)
    put(folder / "b.html", (folder / "b.html").read_bytes() + b"mine")
    save(lessons / "b.ipynb", prose("New"))
    assert export(folder, lessons) == 0
    assert len(snapshot(folder / "assets" / "pictures")) == 1
    save(lessons / "b.ipynb", prose("New"), prose("Old", "private"))
    assert is_refused(folder, lessons)


def test_without_a_record_old_pages_are_named_and_not_deleted(lessons, folder):
    export(folder, lessons, "--solutions")
    (folder / ".dtcourse.json").unlink()
    assert is_refused(folder, lessons)


def test_a_record_reaches_nothing_outside_its_folder(lessons, folder, tmp_path):
    export(folder, lessons)
    outside = shutil.copy(folder / "a.html", tmp_path / "a.html")
    for name in ("../a.html", outside.as_posix()):
        edit_record(folder, lambda x, name=name: x["files"].update({name: x["files"]["a.html"]}))
    assert export(folder, lessons) == 0 and outside.exists()


def test_a_lecturers_export_stays_apart_from_the_students(lessons, folder, tmp_path):
    export(folder, lessons)
    assert is_refused(folder, lessons, "--lecturer")
    assert is_refused(folder / "mine", lessons, "--lecturer")
    export(tmp_path / "site" / "mine", lessons, "--lecturer")
    assert is_refused(tmp_path / "site", lessons)


@pytest.mark.parametrize("is_old", [False, True])
def test_forgetting_from_is_refused(course, lessons, folder, capsys, is_old):
    export(folder, lessons)
    if is_old:
        as_first_release(folder)
    assert is_refused(folder, None)
    assert "--from" in capsys.readouterr().err
    assert export(folder, None, "--replace") == 0 and not (folder / "a.html").exists()
    assert export(folder, lessons) == 0
    assert is_refused(folder, course)


def test_the_first_releases_export_of_the_course_is_known(course, folder, tmp_path, monkeypatch):
    export(folder, None)
    as_first_release(folder)
    words = [republishing._words(folder / name) for name in ("00_start.html", "01_next.html")]
    monkeypatch.setattr(republishing, "_FIRST_LESSONS", 2)
    monkeypatch.setattr(republishing, "_FIRST_PAGES", put(tmp_path / "known", words[0]))
    assert is_refused(folder, None)
    put(tmp_path / "known", " ".join(words))
    assert export(folder, None) == 0


def test_notebooks_are_not_labelled_with_the_other_language(course, folder):
    assert is_refused(folder, course, "--lang", "zh")
    assert is_refused(folder, course / "zh", "--lang", "en")


def test_an_export_does_not_share_a_folder_with_notebooks(course, lessons, folder, tmp_path):
    main(["copy", str(folder)])
    assert is_refused(folder, None) and is_refused(lessons, lessons)
    assert is_refused(tmp_path, lessons)
    assert export(lessons / "site", lessons) == 0
