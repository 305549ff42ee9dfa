"""Sheets for a class: different but equal, safe with any name, and never over an existing file."""

import re
import shutil
import subprocess
from html import escape, unescape
from itertools import pairwise

import pytest

import dtlib
from tests.classroom.problems.test_variants import KINDS, work
from tests.course.browser import browser, page  # noqa: F401
from tests.tools import require

NAMES = ["Ana", "Ana", "../../up", "<script>x</script>", "张三", "CON", "", "a" * 500, "answer_key"]


def read(path):
    return path.read_text(encoding="utf-8")


def test_each_student_gets_another_problem_and_the_key_matches(tmp_path):
    paths = dtlib.write_sheets(NAMES, tmp_path / "class", seed="quiz", difficulty="easy")
    *sheets, together, key = paths
    assert sorted(tmp_path.rglob("*.html")) == sorted(paths)
    assert {path.parent for path in paths} == {tmp_path / "class"}
    tables = [re.search(r"<table>.*</table>", read(sheet), re.DOTALL)[0] for sheet in sheets]
    assert len(set(tables)) == len(NAMES)
    answers = read(key).split("<section>")[1:]
    for name, sheet, table, answer in zip(NAMES, sheets, tables, answers, strict=True):
        assert escape(name) in read(sheet) and escape(name) in answer
        assert table in read(together)
        assert "quiz" not in read(sheet) and "<pre>" not in read(sheet)
        call = unescape(re.search(r"<code>(.*)\.solution</code>", answer)[1])
        problem = eval(call)
        assert re.findall(r"<td>(.*?)</td>", table) == [
            str(cell) for row in problem.table.itertuples() for cell in row
        ]
        assert escape(str(problem.tree)) in answer
    for path in paths:
        assert not re.search(r"<script|<link|src=|https?:", read(path))


def test_nothing_is_written_if_any_file_exists(tmp_path):
    (tmp_path / "answer_key.html").write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError, match="answer_key"):
        dtlib.write_sheets(3, tmp_path)
    assert [read(path) for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("students", ["Ana", 0, [], 10**9, True, 2.5])
def test_bad_classes_are_refused(tmp_path, students):
    with pytest.raises(ValueError, match="names|students"):
        dtlib.write_sheets(students, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_with_no_seed_nobody_else_can_make_the_exam(tmp_path):
    keys = [dtlib.write_sheets(1, tmp_path / name, kind="entropy")[-1] for name in "ab"]
    [[first]], [[second]] = map(problems_in, keys)
    assert first.call != second.call


def test_names_come_as_a_class_list_has_them(tmp_path):
    students = [20231.0, float("nan"), None, "Bo\n", ("Ana", 7)]
    *sheets, _together, _key = dtlib.write_sheets(students, tmp_path, seed=0, kind="entropy")
    names = [re.search(r"Name: ([^<]*)", read(sheet))[1] for sheet in sheets]
    assert names == ["20231", "_" * 24, "_" * 24, "Bo", "Ana 7"]


def test_the_key_does_not_let_a_rows_number_read_as_a_count(tmp_path):
    key = dtlib.write_sheets(1, tmp_path, seed=0, kind="adaboost")[-1]
    assert read(key).count("Rows missed: No. ") == 2


def problems_in(key):
    """For each sheet, its questions, made again from the calls in the key."""
    return [
        [eval(unescape(call)) for call in re.findall(r"<code>(.*?)\.solution</code>", section)]
        for section in read(key).split("<section>")[1:]
    ]


@pytest.mark.parametrize("kind", ["gain", pytest.param(["gain", *KINDS], marks=pytest.mark.full)])
def test_every_sheet_has_the_same_work_and_marks_but_other_answers(tmp_path, kind):
    *sheets, _together, key = dtlib.write_sheets(4, tmp_path, seed=0, kind=kind, difficulty="hard")
    papers, answers = problems_in(key), read(key).split("<section>")[1:]
    for variants in zip(*papers, strict=True):
        assert all(work(variant) == work(variants[0]) for variant in variants)
        scores = [frozenset(re.findall(r"\d\.\d{4}|[\d.]+%", str(v.solution))) for v in variants]
        assert all(one != other for one, other in pairwise(scores))
        assert len(set(scores)) >= (3 if variants[0].kind == "adaboost" else 4)  # it has only a few
    totals = set()
    for sheet, paper, answer in zip(sheets, papers, answers, strict=True):
        assert [problem.kind for problem in paper] == ([kind] if kind == "gain" else kind)
        assert len({problem.table.to_csv() for problem in paper}) == len(paper)
        marks = re.findall(r"\[(\d+) marks?\]", read(sheet))
        assert marks == re.findall(r"<h3>\(\w\) (\d+) marks?</h3>", answer)
        totals.add(f"Total: {sum(map(int, marks))} marks.")
        (total,) = totals
        assert total in read(sheet) and total in answer
        assert not re.search(r"\d\.\d\d|dtlib", read(sheet).partition("<body>")[2])


def test_a_chinese_exam_has_no_english(tmp_path):
    dtlib.set_language("zh")
    for path in dtlib.write_sheets(["张三"], tmp_path, seed=0, kind=KINDS, difficulty="easy"):
        text = re.sub(r"<code>.*?</code>|<.*?>", "", read(path).partition("<body>")[2])
        assert not re.search(r"[A-Za-z]+ [a-z]{4}|mark", text)


def test_each_question_can_have_its_own_options(tmp_path):
    options = {"difficulty": ("easy", "hard"), "rows": [10, None], "columns": [4, None]}
    *_sheets, key = dtlib.write_sheets(1, tmp_path, seed=0, kind=["gini", "adaboost"], **options)
    ((first, second),) = problems_in(key)
    assert (first.table.shape, first.difficulty, second.difficulty) == ((10, 5), "easy", "hard")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": []}, "1 to 10 questions"),
        ({"kind": ["gain"] * 11}, "1 to 10 questions"),
        ({"kind": ["gain", "c45"]}, "c45"),
        ({"kind": ["gain", "gini"], "difficulty": ["easy"]}, "difficulty"),
        ({"kind": ["gain", "regression"], "rows": 20}, "regression"),
    ],
)
def test_bad_papers_are_refused(tmp_path, options, cause):
    with pytest.raises(ValueError, match=cause):
        dtlib.write_sheets(1000, tmp_path, seed=0, **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.full
def test_a_class_too_large_for_its_tables_is_refused(tmp_path):
    with pytest.raises(ValueError, match="too few different"):
        dtlib.write_sheets(1000, tmp_path, seed=0, kind="entropy", difficulty="easy", rows=8)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.full
@pytest.mark.parametrize(("language", "label"), [("en", r"Sheet(\d+)\."), ("zh", r"第(\d+)份")])
def test_every_printed_page_has_its_sheets_number(tmp_path, page, language, label):  # noqa: F811
    program = require(shutil.which("pdftotext"), "needs pdftotext: apt-get install poppler-utils")
    dtlib.set_language(language)
    kinds = ["pruning", "regression", "adaboost"]
    *_sheets, together, key = dtlib.write_sheets(["Ana", "W" * 500], tmp_path, seed=0, kind=kinds)
    for path in (together, key):
        page.goto(path.as_uri())
        page.pdf(path=tmp_path / "printed.pdf", format="A4")
        command = [program, "-raw", tmp_path / "printed.pdf", "-"]
        text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
        pages = [re.findall(label, re.sub(r"\s", "", one)) for one in text.split("\f")[:-1]]
        assert pages == sorted(pages) and all(len(numbers) == 1 for numbers in pages)
        assert pages.count(["1"]) > 1 and pages.count(["2"]) > 1
