import pytest
from nbformat.v4 import new_code_cell, new_output

import dtlib
from dtlib.classroom.checking import WITHDRAWN
from dtlib.classroom.exercises import lesson_03
from dtlib.command.arguments import main
from dtlib.command.checking import dead_links, find_notebooks, unknown_exercises, unrun_cells
from tests.command.samples import png, printing, prose, put, save, showing, snapshot


def test_a_folder_without_notebooks_fails(folder, capsys):
    assert main(["check", str(folder)]) == 1
    assert "There is no folder" in capsys.readouterr().err
    save(folder / ".ipynb_checkpoints" / "old.ipynb")
    assert main(["check", str(folder), "--lang", "zh"]) == 1
    assert capsys.readouterr().err == f"{folder} 中没有笔记本。\n"


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff", b'{"nbformat": 4}'])
def test_a_broken_notebook_is_named(folder, capsys, content):
    folder.mkdir()
    (folder / "broken.ipynb").write_bytes(content)
    assert main(["check", str(folder)]) == 1
    assert "broken.ipynb is not a notebook" in capsys.readouterr().err


def test_notebooks_are_found_in_subfolders_but_not_in_environments(folder):
    wanted = [save(folder / "a.ipynb"), save(folder / "build" / "b.ipynb")]
    save(folder / "env" / "share" / "example.ipynb")
    (folder / "env" / "pyvenv.cfg").touch()
    assert find_notebooks(folder) == wanted


def test_unrun_cells_leave_out_empty_ones(folder):
    cells = [prose("Hello"), printing("print(1)", "1\n"), new_code_cell("2"), new_code_cell(" ")]
    assert unrun_cells(save(folder / "a.ipynb", *cells)) == [1]


@pytest.mark.full
def test_right_notebooks_pass_whatever_surrounds_them_and_leave_no_trace(
    folder, monkeypatch, capfd
):
    html = '<img src="data:image/png;base64,{}">'
    save(
        folder / "solutions" / "第一课.ipynb",
        printing("open('result.txt', 'w').close(); print(open('../data/a.csv').read())", "熵\n"),
        showing(
            f"display({{'text/html': {html.format('AAAA')!r}}}, raw=True)",
            {"text/html": html.format("BBBB")},
        ),
    )
    (folder / "data").mkdir()
    (folder / "data" / "a.csv").write_text("熵", encoding="utf-8")
    for name in ("conftest.py", "test_mine.py", "pytest.py"):
        (folder / "solutions" / name).write_text("raise SystemExit(3)", encoding="utf-8")
    (folder / "solutions" / "pytest.ini").write_text("[pytest]\naddopts = -n x", encoding="utf-8")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    before = snapshot(folder)
    assert main(["check", str(folder / "solutions")]) == 0
    assert "1 notebook runs and gives its saved outputs." in capfd.readouterr().out
    assert snapshot(folder) == before


@pytest.mark.full
@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (printing("print(2 + 2)", "5\n"), "Cell outputs differ"),
        (new_code_cell("print(2 + 2)"), "尚未运行（从 0 数起）：0"),
    ],
)
def test_a_wrong_or_unrun_cell_fails_in_the_folders_language(folder, capfd, cell, said):
    save(folder / "a.ipynb", cell, language="zh")
    assert main(["check", str(folder)]) == 1
    shown = capfd.readouterr().out
    assert said in shown and "collected 1 item" in shown
    assert "检查未通过" in shown


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_check_of_no_exercise_is_found_in_either_language(folder, capsys, language):
    dtlib.set_language(language)
    for number in ("3.4", "3.1", 1.2):
        dtlib.check(number, 0.5)
    path = save(folder / "a.ipynb", prose("Hello"), printing("...", capsys.readouterr().out))
    dtlib.set_language("en")
    assert unknown_exercises(path) == ["'3.4'", "1.2"]


@pytest.mark.full
def test_a_check_shows_only_what_it_prints_and_fails_the_folder_only_for_no_exercise(folder, capfd):
    said = (
        "There is no exercise '3.4', so nothing was checked.\n"
        "That lesson's exercises are 3.1, 3.2, 3.3.\n"
    )
    save(
        folder / "a.ipynb",
        printing("import dtlib\ndtlib.check('1.1', 0.811)", "Exercise 1.1: right.\n"),
        printing("dtlib.check('1.2', ...)", "Exercise 1.2: not tried yet.\n"),
        printing("dtlib.check('3.4', 1)", said),
    )
    assert main(["check", str(folder)]) == 1
    shown = capfd.readouterr().out
    assert "3 passed" in shown and "a.ipynb checks exercise '3.4', which does not exist" in shown


@pytest.mark.full
def test_only_a_withdrawn_exercise_may_now_say_something_else(folder, capfd, monkeypatch):
    monkeypatch.setitem(lesson_03.EXERCISES, "3.1", WITHDRAWN)
    withdraw = (
        "import dtlib\nfrom dtlib.classroom.exercises.lesson_03 import EXERCISES\n"
        "EXERCISES['3.1'] = dtlib.classroom.checking.WITHDRAWN\n"
    )
    save(
        folder / "a.ipynb",
        printing(withdraw + "dtlib.check('3.1', 0.236)", "Exercise 3.1: right.\n"),
        printing("dtlib.check('3.1', 1)", "Exercise 3.1: not right yet. Two\nlines.\n"),
        printing("dtlib.set_language('zh'); dtlib.check('3.1', ...)", "练习 3.1：还没有作答。\n"),
        printing("dtlib.check('1.1', ...)", "练习 1.1：正确。\n"),
    )
    assert main(["check", str(folder)]) == 1
    shown = capfd.readouterr().out
    assert "1 failed, 3 passed" in shown and "Cell 3" in shown


def test_dead_links_are_those_to_local_files_that_are_not_there(folder):
    live = "[a](a.ipynb#top) [b](data/成绩%201.csv) [c](https://example.org/c) [d](#d) [e](data/)"
    unseen = "`[f](f.csv)` <!-- [g](g.csv) --> ![](attachment:here.png)"
    dead = '[h](第二课.ipynb) <img src="i.png"> ![](attachment:j.png) [k][1]\n\n[1]: ../k.pdf'
    cell = prose(f"{live} {unseen} {dead}", "notebook-only")
    cell.attachments = {"here.png": {"image/png": png(1, 1)}}
    put(folder / "data" / "成绩 1.csv", "1")
    found = dead_links(save(folder / "a.ipynb", cell))
    assert found == ["第二课.ipynb", "i.png", "attachment:j.png", "../k.pdf"]


@pytest.mark.full
def test_a_semicolon_silences_a_cell_and_a_dead_link_fails_the_folder(folder, capfd):
    cells = [new_code_cell(x, execution_count=1) for x in ("2 + 2;", "%precision 3\n3;  # quiet")]
    for source, text in (("2 + 3", "5"), ("object()", "<object at 0x1f>")):
        result = new_output("execute_result", {"text/plain": text}, execution_count=1)
        cells.append(new_code_cell(source, execution_count=1, outputs=[result]))
    save(folder / "a.ipynb", *cells, prose("[Next](b.ipynb)"))
    assert main(["check", str(folder)]) == 1
    shown = capfd.readouterr().out
    assert "4 passed" in shown and "a.ipynb links to b.ipynb" in shown
    assert "Restart Kernel" not in shown
