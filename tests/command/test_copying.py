import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from dtlib.classroom.editions import edition_folder
from dtlib.command import contents
from dtlib.command.arguments import main
from dtlib.command.starting import first_lesson, usual_folder
from tests.command.samples import ascii_environment, prose, save, snapshot
from tests.tools import require

ROOT = Path(__file__).parents[2]
STUDENTS = {".dtcourse.json", "00_start.ipynb", "01_next.ipynb", "data/days.csv", "data/README.md"}
SOLUTIONS = {"solutions/00_start.ipynb", "solutions/01_next.ipynb"}


def test_a_copy_is_one_language_without_solutions_or_litter(course, folder):
    assert main(["copy", str(folder)]) == 0
    assert set(snapshot(folder)) == STUDENTS
    assert snapshot(folder)["00_start.ipynb"] == (course / "00_start.ipynb").read_bytes()


def test_a_lecturers_chinese_copy(course, folder, capsys):
    assert main(["copy", str(folder), "--lang", "zh", "--solutions"]) == 0
    files = snapshot(folder)
    assert set(files) == STUDENTS | SOLUTIONS
    assert files["data/days.csv"] == b"zh"
    assert capsys.readouterr().out == f"已向 {folder} 写入 6 个文件。\n"


def test_a_new_version_replaces_only_what_is_unchanged(course, folder, capsys):
    main(["copy", str(folder)])
    (folder / "00_start.ipynb").write_bytes(b"my work")
    (folder / "data" / "days.csv").unlink()
    for name in ("00_start.ipynb", "01_next.ipynb"):
        save(course / name, prose("second edition"))
    for _again in range(2):
        assert main(["copy", str(folder)]) == 0
        files = snapshot(folder)
        assert files["00_start.ipynb"] == b"my work"
        assert b"second edition" in files["01_next.ipynb"]
        assert files["data/days.csv"] == b"en"
        assert capsys.readouterr().out.endswith("run this again:\n  00_start.ipynb\n")


@pytest.mark.parametrize("record", [b"", b"[1]", b'{"files": 3}', b"\xff\xfe\xfd"])
def test_without_a_usable_record_whatever_differs_is_kept(course, folder, record):
    main(["copy", str(folder)])
    (folder / ".dtcourse.json").write_bytes(record)
    save(course / "01_next.ipynb", prose("second edition"))
    before = snapshot(folder)
    assert main(["copy", str(folder)]) == 0
    assert snapshot(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_nothing_is_written_through_a_link(course, folder, tmp_path, capsys):
    main(["copy", str(folder)])
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    for name in ("00_start.ipynb", "01_next.ipynb", "data", ".dtcourse.json"):
        (folder / name).rename(elsewhere / name)
        (folder / name).symlink_to(elsewhere / name)
    (elsewhere / "01_next.ipynb").unlink()
    save(course / "00_start.ipynb", prose("second edition"))
    (course / "data" / "days.csv").write_bytes(b"newer")
    before = snapshot(elsewhere)
    assert main(["copy", str(folder), "--solutions"]) == 0
    assert snapshot(elsewhere) == before
    assert (folder / "00_start.ipynb").is_symlink()
    assert "  01_next.ipynb" in capsys.readouterr().out


def test_a_file_where_a_folder_belongs_is_kept(course, folder, capsys):
    (folder / "01_next.ipynb").mkdir(parents=True)
    (folder / "data").write_bytes(b"mine")
    assert main(["copy", str(folder)]) == 0
    assert (folder / "data").read_bytes() == b"mine"
    assert main(["copy", str(folder / "data")]) == 1
    assert "is a file" in capsys.readouterr().err


@pytest.mark.parametrize("recorded", [True, False])
def test_a_folder_keeps_its_language(course, folder, capsys, recorded):
    main(["copy", str(folder), "--lang", "zh"])
    if not recorded:
        (folder / ".dtcourse.json").unlink()
    before = snapshot(folder)
    assert main(["copy", str(folder), "--lang", "en"]) == 1
    assert "--lang zh" in capsys.readouterr().err
    assert snapshot(folder) == before
    assert main(["copy", str(folder), "--solutions"]) == 0
    assert b"00_start zh" in snapshot(folder)["solutions/00_start.ipynb"]


def test_start_copies_only_if_need_be(course, folder):
    assert first_lesson(folder, solutions=False) == Path("00_start.ipynb")
    assert set(snapshot(folder)) == STUDENTS | SOLUTIONS
    (folder / "01_next.ipynb").unlink()
    (folder / "00_start.ipynb").write_bytes(b"my work")
    before = snapshot(folder)
    first_lesson(folder, solutions=False)
    assert snapshot(folder) == before


@pytest.mark.parametrize("lost", [[], ["00_start.ipynb"], ["00_start.ipynb", ".dtcourse.json"]])
def test_starting_in_a_hand_out_adds_no_solutions(course, folder, lost):
    main(["copy", str(folder)])
    for name in lost:
        (folder / name).unlink()
    first_lesson(folder, solutions=False)
    assert set(snapshot(folder)) == STUDENTS


def test_an_update_renews_the_solutions_that_are_there_and_adds_none(course, folder):
    main(["copy", str(folder), "--solutions"])
    (folder / "solutions" / "01_next.ipynb").unlink()
    save(course / "solutions" / "00_start.ipynb", prose("second edition"))
    main(["copy", str(folder)])
    assert set(snapshot(folder)) == STUDENTS | {"solutions/00_start.ipynb"}
    assert b"second edition" in snapshot(folder)["solutions/00_start.ipynb"]


@pytest.mark.parametrize("command", ["copy", "export"])
def test_the_solutions_are_mentioned_only_where_they_are(course, folder, command):
    text = "- Run it.\n- See the answers. <!-- with solutions -->\n- Save it."
    save(course / "00_start.ipynb", prose(text))
    for options in ([], ["--solutions"]):
        main([command, str(folder), *options])
        for path in folder.glob("00_start.*"):
            lesson = path.read_text(encoding="utf-8")
            assert "Run it" in lesson and "Save it" in lesson
            assert ("See the answers" in lesson) == bool(options)


def test_a_folder_of_the_first_release_is_updated(course, folder):
    old = save(folder / "01_next.ipynb", prose("first edition")).read_bytes()
    record = {"language": "zh", "files": {"01_next.ipynb": sha256(old).hexdigest()}}
    (folder / ".dtcourse.json").write_text(json.dumps(record), encoding="utf-8")
    assert main(["copy", str(folder)]) == 0
    assert b"01_next zh" in snapshot(folder)["01_next.ipynb"]


def test_start_finds_the_copy_made_before(course, folder, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    assert usual_folder(None) == Path("decision-trees")
    main(["copy", str(usual_folder("zh")), "--lang", "zh"])
    assert usual_folder(None) == Path("decision-trees-zh")
    assert usual_folder("en") == Path("decision-trees")
    monkeypatch.chdir("decision-trees-zh")
    assert usual_folder(None) == Path()


def test_help_follows_the_language(capsys):
    with pytest.raises(SystemExit):
        main(["copy", "--help", "--lang", "zh"])
    assert "包含习题解答" in capsys.readouterr().out


def test_the_real_course_copies_in_an_ascii_locale_with_a_western_console(folder):
    done = subprocess.run(
        [sys.executable, "-m", "dtlib.command", "copy", folder, "--lang", "zh"],
        env=ascii_environment(PYTHONIOENCODING="cp1252"),
        capture_output=True,
        check=True,
    )
    assert f"已向 {folder} 写入" in done.stdout.decode()
    lesson = ROOT / "notebooks" / "zh" / "01_entropy.ipynb"
    assert (folder / lesson.name).read_bytes() == lesson.read_bytes()


def test_every_committed_notebook_and_sample_file_counts_as_the_course():
    require(shutil.which("git") and (ROOT / ".git").exists(), "needs a git checkout")
    listed = subprocess.check_output(["git", "ls-files", "-z", "notebooks"], cwd=ROOT)
    committed = {ROOT / name for name in listed.decode().split("\0") if name}
    committed = {path for path in committed if not path.match("labs/solutions/*")}
    editions = [edition_folder(language) for language in ("en", "zh")]
    shipped = {path for edition in editions for path in contents.course_files(edition, True)}
    assert committed - shipped == set(), "A sample file ships only if data/README.md names it."
