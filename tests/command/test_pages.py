"""What a lesson's page and the front page hold."""

import json

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from dtlib.command import wordings
from dtlib.command.arguments import main
from tests.command.samples import png, printing, prose, save, showing

UNTRIED = "Exercise {}: not tried yet.\n"


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def texts(page, selector):
    return [found.text.strip() for found in page.select(selector)]


@pytest.fixture
def page_of(tmp_path):
    def export(*cells):
        save(tmp_path / "mine" / "a.ipynb", *cells)
        assert main(["export", str(tmp_path / "site"), "--from", str(tmp_path / "mine")]) == 0
        return read(tmp_path / "site" / "a.html")

    return export


def test_an_open_exercise_keeps_what_it_gives_and_loses_its_blanks(page_of):
    source = 'print("表")\nleak = (\n    ...\n)  # your answer here\ndtlib.check("7.3", leak)'
    page = page_of(printing(source, "表\n" + UNTRIED.format("7.3")))
    assert texts(page, ".input") == ['print("表")']
    assert texts(page, ".output pre") == ["表"]
    assert [form["data-exercise"] for form in page.select("form")] == ["7.3"]
    assert not page.select(".in-notebook")


@pytest.mark.parametrize(
    ("source", "number", "given"),
    [
        (
            'def f(x):\n    """Do."""\n    ...  # your code here',
            "1.2",
            ['def f(x):\n    """Do."""'],
        ),
        ("def f(名): ...", "1.2", ["def f(名):"]),
        ("%matplotlib inline\nf = ...", "6.2", ["%matplotlib inline"]),  # its answer is a tree
        ("f = ...", "99.1", []),
    ],
)
def test_an_exercise_that_takes_code_is_left_to_the_notebook(page_of, source, number, given):
    page = page_of(printing(f'{source}\n\n\ndtlib.check("{number}", f)', UNTRIED.format(number)))
    assert texts(page, ".input") == given
    assert texts(page, ".output") == [
        "This exercise is done in the notebook, which checks your code."
    ]


def test_a_solved_exercise_and_other_code_with_dots_stay_whole(page_of):
    sources = ['x = 0.811\ndtlib.check("1.1", x)', "def later(): ...", "not python (", "a[..., 0]"]
    page = page_of(*map(new_code_cell, sources))
    assert texts(page, ".input") == sources
    assert not page.select("form, .folded")


def test_the_verdicts_are_those_of_a_hand_calculation(page_of):
    page = page_of(new_code_cell('x = ...\ndtlib.check("1.3", x)'))
    table = json.loads(page.form["data-verdicts"])
    right = [ends for *ends, said in table["ranges"] if table["messages"][said]["right"]]
    assert right == [[12, 12]]  # 11 of 100 have 0.4999 bits, and 12 have 0.529


def test_imports_drawing_and_the_answer_to_a_guess_are_folded(page_of):
    page = page_of(
        new_code_cell("import dtlib\n\ndtlib.start('en')"),
        printing("from math import e\nprint(e)", "2.718"),
        showing("draw()", {"image/png": png(30, 20)}, tags=["hide-code"]),
        showing("2 + 2", {"text/plain": "4"}, tags=["guess"]),
        prose("It is four."),
        showing("3 + 3", {"text/plain": "6"}, tags=["guess"]),
        prose("## Next"),
    )
    assert texts(page, ".folded .input") == ["import dtlib\n\ndtlib.start('en')", "draw()"]
    assert texts(page, ".guessed > :not(summary)") == ["4", "It is four.", "6"]
    assert not page.select("details[open], details img")
    assert [page.img[name] for name in ("width", "height", "loading")] == ["30", "20", "lazy"]


def test_a_page_has_its_own_wording_until_the_cell_is_edited(page_of):
    cells = [prose("Run the cell."), prose("Run the cell."), prose("Press it.", "notebook-only")]
    for cell in cells:
        cell.metadata["page"] = "Read on."
        wordings.seal(cell)
    cells[1].source = "My words."
    assert texts(page_of(*cells), "main p") == ["Read on.", "My words."]


def test_the_notebooks_own_links_to_its_neighbours_go_unless_more_was_written(page_of):
    links = "---\n\n上一课：[03 · 信息增益](03_gain.ipynb)\n\nNext: [05](05_using.ipynb)"
    page = page_of(prose(links, "navigation"), prose("---\n\nBring a pen.", "navigation"))
    assert texts(page, "main p") == ["Bring a pen."]


def test_each_section_is_listed_even_if_two_have_one_name(page_of):
    page = page_of(prose("# T\n\nWhy.\n\n## 代码"), prose("## A <b>&amp; B</b>"), prose("## 代码"))
    assert texts(page, ".sections a") == ["代码", "A & B", "代码"]
    targets = [page.find(id=link["href"][1:]) for link in page.select(".sections a")]
    assert [id(heading) for heading in targets] == [id(heading) for heading in page.select("h2")]


def test_pages_link_to_their_neighbours_and_solutions(course, folder):
    main(["export", str(folder), "--solutions"])

    def links(name):
        return [link["href"] for link in read(folder / name).select("nav a")]

    assert links("00_start.html")[:4] == [
        *("index.html", "solutions/00_start.html", "00_start.slides.html", "01_next.html")
    ]
    assert texts(read(folder / "01_next.html"), "[rel=next]") == []
    assert "../solutions/00_start.html" in links("solutions/01_next.html")
    assert len(read(folder / "index.html").select(".lessons li")) == 2


def test_the_front_page_gives_commands_for_the_address_and_the_language(course, folder):
    main(["export", str(folder), "--lang", "zh", "--install", "https://example.org/a/course.git"])
    page = read(folder / "index.html")
    assert len(page.select(".about")) == 3
    assert texts(page, ".line") == [
        'pip install "decision-tree-course @ git+https://example.org/a/course.git"',
        "dtcourse start --lang zh",
        "uv run jupyter lab notebooks/zh",
    ]


def test_an_address_with_a_password_is_not_published(course, folder, capsys):
    assert main(["export", str(folder), "--install", "https://me:secret@example.org/c.git"]) == 1
    assert "secret" not in capsys.readouterr().err
    assert not folder.exists()


def test_the_front_page_of_a_choice_of_lessons_promises_no_others(course, folder, tmp_path):
    save(tmp_path / "mine" / "01_next.ipynb", prose("# Next"), language="en")
    save(tmp_path / "mine" / "extra.ipynb", showing("draw()", {"image/png": png(3, 2)}))
    main(["export", str(folder), "--from", str(tmp_path / "mine")])
    page = read(folder / "index.html")
    assert texts(page, ".about")[-1] == "Here is 1 of its 2 lessons."
    assert texts(page, "h2:has(+ .lessons)") == ["Build ID3", "More"]
    assert texts(page, ".line")[-1] == "jupyter lab"
    assert (folder / page.img["src"]).is_file()


def test_the_front_page_of_other_notebooks_says_nothing_of_the_course(page_of, tmp_path):
    page_of(prose("# Fourier <series>"))
    page = read(tmp_path / "site" / "index.html")
    assert page.h1.text == "Lessons"
    assert not page.select(".about, pre")
