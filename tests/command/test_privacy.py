"""What an export keeps from students, and what it says that it left out."""

import shutil
from base64 import b64decode

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from dtlib.classroom.editions import edition_folder
from dtlib.command import audience, wordings
from dtlib.command.audience import Audience
from dtlib.command.folders import read_notebook
from tests.command.samples import (
    export,
    lab,
    png,
    printing,
    prose,
    published,
    put,
    read,
    save,
    showing,
    snapshot,
)


def exercise(source, said=""):
    cell = printing(source, said)
    cell.metadata["tags"] = ["exercise"]
    return cell


@pytest.mark.parametrize(
    "mark",
    [
        *({"tags": [tag]} for tag in ("private", "Private ", "notes", "remove-cell")),
        {"slideshow": {"slide_type": "notes"}},
    ],
)
def test_nothing_of_a_private_cell_is_in_any_file(mine, folder, tmp_path, mark):
    hidden = new_markdown_cell("# SECRET\n[m](marks.csv) ![](attachment:a.png)", metadata=mark)
    hidden.attachments = {"a.png": {"image/png": png(5, 5)}}
    drawn = showing("SECRET()", {"image/png": png(6, 6)}, **mark)
    save(mine / "a.ipynb", hidden, drawn, prose("# Open"))
    save(mine / "SECRET.ipynb", hidden)
    put(mine / "marks.csv", "SECRET")
    assert export(folder, mine, "--lecturer") == 0
    assert b"SECRET" in (folder / "a.html").read_bytes()
    assert len(snapshot(folder / "assets" / "pictures")) == 2
    assert export(folder, mine, "--solutions") == 0
    assert b"SECRET" not in published(folder)
    assert not (folder / "assets" / "pictures").exists()
    assert read(folder / "a.html").title.text == "Open"


def test_slides_that_retell_a_private_passage_go_with_it(mine, folder):
    cells = [prose("SECRET at length", "private"), prose("More"), prose("Later")]
    cells[1].metadata["slides"], cells[2].metadata["slides"] = ["## SECRET"], ["## Shown"]
    for cell in cells:
        wordings.seal(cell)
    save(mine / "a.ipynb", *cells)
    export(folder, mine)
    assert b"SECRET" not in published(folder)
    assert b"Shown" in (folder / "a.slides.html").read_bytes()


@pytest.mark.parametrize(
    "cell",
    [
        prose("SECRET", "solution"),
        printing("dtlib.exercise('A', 'SECRET')", ""),
        printing("import dtlib as dt\ndt.exercise('A', 'SECRET')", ""),
        printing("for name in 'AB':\n    exercise(name, 'SECRET')", ""),
    ],
)
def test_a_solution_cell_comes_with_the_solutions(mine, folder, cell):
    save(mine / "a.ipynb", prose("Question"), cell)
    export(folder, mine)
    assert b"SECRET" not in published(folder)
    export(folder, mine, "--solutions")
    assert b"SECRET" in published(folder)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("b", printing("dtlib.check('1.1', x)", "Exercise 1.1: right.\n")),
        ("b", printing("check('1.1', x)", "练习 1.1：正确。\n")),
        ("b", exercise("x = 1  # ...\ndtlib.check('1.1', x)", "Exercise 1.1: not tried yet.\n")),
        ("b", new_code_cell("dtlib.check('1.1', 0.811)")),
        ("b", new_code_cell("### BEGIN SOLUTION\nx = 1\n### END SOLUTION")),
        ("b", prose("As in the solutions")),
        ("hw1_Solutions (2)", prose("1")),
        ("第一次作业答案", prose("1")),
    ],
)
def test_a_solved_notebook_beside_the_lessons_is_left_out(mine, folder, capsys, name, cell):
    stub = exercise("x = ...\ndtlib.check('1.1', x)", "Exercise 1.1: not tried yet.\n")
    example = printing("dtlib.check('0.1', 2)", "Exercise 0.1: right.\n")
    example.metadata["tags"] = ["worked-example"]
    save(mine / "a.ipynb", example, stub)
    save(mine / "solutions" / "a.ipynb", prose("SECRET"), prose("As in the solutions"))
    save(mine / f"{name}.ipynb", prose("SECRET"), cell)
    assert export(folder, mine) == 0
    assert b"SECRET" not in published(folder) and (folder / "a.html").exists()
    assert f"{name}.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_courses_lessons_pass_as_open_and_their_solutions_do_not(tmp_path, language):
    for path in sorted(edition_folder(language).glob("[0-9][0-9]_*.ipynb"))[::4]:
        assert audience.why_withheld(Audience.STUDENTS, path, read_notebook(path)) is None
        stray = shutil.copy(path.parent / "solutions" / path.name, tmp_path / path.name)
        assert "filled in" in audience.why_withheld(Audience.STUDENTS, stray, read_notebook(stray))


@pytest.mark.parametrize("options", [[], ["--solutions"], ["--lecturer"]])
def test_no_export_has_a_lab(mine, folder, options):
    links = "[a](labs/solutions/lab1_x.ipynb) [b](labs/solutions/key.py) [c](labs/lab1_x.ipynb)"
    save(mine / "a.ipynb", prose(links))
    for name in ("labs/lab1_x", "labs/solutions/lab1_x", "stray", "solutions/stray"):
        lab(mine / f"{name}.ipynb", prose("SECRET"))
    save(mine / "bare.ipynb", new_code_cell("from dtlib.classroom.labs import SECRET"))
    put(mine / "labs" / "solutions" / "key.py", "SECRET")
    assert export(folder, mine, *options) == 0
    assert export(folder, mine / "labs" / "solutions", "--replace", *options) == 1
    assert b"SECRET" not in published(folder)


def test_comments_stay_out_of_the_source_but_code_keeps_its_own(mine, folder):
    texts = [
        "One <!-- SECRET -- costs $5 --> two $x$",
        "<!-- SECRET\n\n[SECRET](marks.csv)\n-->\n\nThree",
        "Four\n\n<!-- SECRET, never closed",
        "`<!-- five -->`\n\n~~~\n<!-- six -->\n~~~",
    ]
    output = showing("show()", {"text/html": "<b>Seven</b><!-- SECRET -->"})
    save(mine / "a.ipynb", *map(prose, texts), output)
    put(mine / "marks.csv", "SECRET")
    export(folder, mine)
    assert b"SECRET" not in published(folder)
    shown = read(folder / "a.html").main.text
    assert all(x in shown for x in ("two $x$", "Three", "Four", "<!-- five -->", "six", "Seven"))


@pytest.mark.parametrize(
    "name", [".env", ".git/config", "private/a.csv", "solutions/a.png", "b.ipynb.bak", "../a.csv"]
)
def test_a_hidden_or_private_file_is_named_and_not_copied(mine, folder, capsys, name):
    save(mine / "a.ipynb", prose(f"[file]({name}) ![picture]({name})"))
    put(mine / name, "SECRET")
    assert export(folder, mine) == 0
    assert b"SECRET" not in published(folder)
    assert capsys.readouterr().out.count(name) == 2


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="attachment:my image.png" width="300">',
        "![tree](attachment:my%20image.png)",
        "![tree][1]\n\n[1]: attachment:my%20image.png",
        "![tree](../common/树.png)",
        '<img src="pictures\\a.png?raw=true">',
        '<img srcset="pictures/a.png 1x, ../common/树.png 2x">',
        '<video><source src="pictures/a.png"></video>',
        '<video poster="../common/树.png"></video>',
        '<object data="pictures/a.png"></object>',
    ],
)
def test_a_picture_arrives_however_it_is_named(mine, folder, markup):
    cell, content = prose(markup), b64decode(png(4, 3))
    cell.attachments = {"my image.png": {"image/png": png(4, 3)}}
    save(mine / "a.ipynb", cell)
    for name in ("../common/树.png", "pictures/a.png"):
        put(mine / name, content)
    assert export(folder, mine) == 0
    for page in ("a.html", "a.slides.html"):
        found = [
            address.split()[0].partition("?")[0]
            for attribute in ("src", "srcset", "poster", "data")
            for element in read(folder / page).select(f"main [{attribute}]")
            for address in element[attribute].split(",")
        ]
        assert found and all((folder / name).read_bytes() == content for name in found)


@pytest.mark.parametrize("address", ["gone.png", "attachment:gone.png", "C:/Users/ann/gone.png"])
def test_a_missing_picture_is_named_and_fails_the_export(mine, folder, capsys, address):
    save(mine / "a.ipynb", prose(f"![A tree]({address})"))
    assert export(folder, mine) == 1
    assert f"a.ipynb: {address} is missing." in capsys.readouterr().out
    assert read(folder / "a.html").select_one(".cell").text.strip() == "A tree"


def test_a_style_sheets_picture_and_a_drawing_kept_as_text_arrive(mine, folder):
    cell = prose("<style>p > b { background: url('../a.png') }</style>\n\n![](attachment:b.svg)")
    cell.attachments = {"b.svg": {"image/svg+xml": '<svg id="#1"/>'}}
    save(mine / "a.ipynb", cell, prose("![cut short](data:image/png;base64,A)"))
    put(mine.parent / "a.png", "picture")
    assert export(folder, mine) == 0
    stored, page = snapshot(folder / "assets" / "pictures"), (folder / "a.html").read_bytes()
    assert set(stored.values()) == {b"picture", b'<svg id="#1"/>'}
    assert b"p > b" in page and all(name.encode() in page for name in stored)


def test_what_a_page_cannot_show_is_named(mine, folder, capsys):
    film = '<iframe src="https://example.org/film"></iframe>'
    chart = {"application/vnd.plotly.v1+json": {}, "text/plain": "Figure"}
    cells = [
        prose("![A tree](https://example.org/tree.png)"),
        showing("film()", {"text/html": film}),
        showing("chart()", chart),
        new_raw_cell("\\newpage", metadata={"raw_mimetype": "text/latex"}),
        new_raw_cell("a <b> c"),
    ]
    nbformat.validate(read_notebook(save(mine / "a.ipynb", *cells)))
    assert export(folder, mine) == 0
    said, page = capsys.readouterr().out, read(folder / "a.html")
    assert all(x in said for x in ("tree.png", "org/film", "chart()", "\\newpage"))
    assert page.find("a", href="https://example.org/tree.png").text == "A tree"
    assert not page.select("main img, iframe") and "a <b> c" in page.main.text
