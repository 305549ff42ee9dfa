"""Which sliders of an export move, what is run to draw them, and what is published of it."""

import json
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from authoring.execution import run
from dtlib.command.arguments import main
from dtlib.command.site import recordings
from tests.command.samples import png, prose, save, showing, snapshot

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "user_cache_path", lambda *_a, **_k: tmp_path / "cache")


def forbid_running(monkeypatch):
    monkeypatch.setattr(recordings, "NotebookClient", lambda *_a, **_k: pytest.fail("It ran."))


def executed(folder, *sources):
    folder.mkdir(exist_ok=True)
    cells = [new_code_cell(source) for source in ("import dtlib", *sources)]
    run(cells, folder)
    return cells


def export(tmp_path, *options, site="site"):
    assert main(["export", str(tmp_path / site), "--from", str(tmp_path / "mine"), *options]) == 0
    return tmp_path / site


def labels(page):
    """The labels of the stops of each thing that moves, whose pictures must all be there."""
    found = []
    for moving in BeautifulSoup(page.read_bytes(), "html.parser").select(".moving"):
        stops, start = json.loads(moving["data-stops"]), page.parent / moving.img["src"]
        assert start.is_file() and all(start.with_name(stop["frame"]).is_file() for stop in stops)
        found.append([stop["label"] for stop in stops])
    return found


def still(source, description="Figure of mine"):
    return showing(source, {"image/png": png(60, 40), "text/plain": description})


def test_a_slider_of_ones_own_is_named_and_nothing_is_run(tmp_path, monkeypatch, capsys):
    forbid_running(monkeypatch)
    marked = still("view")
    marked.outputs[0].metadata["slider"] = True
    cells = [still("x = 1\ndtlib.sliders.entropy(1, 2)"), marked, still("dtlib.sliders.build(t)")]
    save(tmp_path / "mine" / "a.ipynb", *cells)
    site = export(tmp_path)
    said = [line for line in capsys.readouterr().out.splitlines() if "add --run" in line]
    assert [line.partition(" is a still")[0] for line in said] == [
        "a.ipynb: The slider at dtlib.sliders.entropy(1, 2)",
        "a.ipynb: The slider at view",
    ]
    page = BeautifulSoup((site / "a.html").read_bytes(), "html.parser")
    assert len(page.select(".output img")) == 3 and not page.select(".moving")


def test_a_notebook_with_no_slider_to_show_is_not_run_even_if_it_may_be(tmp_path, monkeypatch):
    forbid_running(monkeypatch)
    hidden = [still("dtlib.sliders.entropy(1, 2)") for _tag in range(2)]
    hidden[0].metadata["tags"], hidden[1].metadata["tags"] = ["private"], ["notebook-only"]
    save(tmp_path / "mine" / "a.ipynb", prose("# Plain"), still("plt.show()"), *hidden)
    assert not (export(tmp_path, "--run") / "assets" / "frames").exists()


@pytest.mark.parametrize(("edition", "calls"), [(".", 5), ("zh", 8)])
def test_a_saved_step_through_moves_without_a_run(tmp_path, monkeypatch, edition, calls):
    forbid_running(monkeypatch)
    lesson = nbformat.read(NOTEBOOKS / edition / "04_recursion.ipynb", 4)
    [cell] = [c for c in lesson.cells if c.cell_type == "code" and "dtlib.steps(" in c.source]
    save(tmp_path / "mine" / "a.ipynb", new_code_cell(cell.source, outputs=cell.outputs))
    assert labels(export(tmp_path) / "a.html") == [[f"{n + 1} / {calls}" for n in range(calls)]]


@pytest.mark.full
def test_the_courses_slider_moves_in_a_copy_that_is_not_run(tmp_path, monkeypatch):
    lesson = nbformat.read(NOTEBOOKS / "01_entropy.ipynb", 4)
    [cell] = [cell for cell in lesson.cells if recordings.saved_sliders(cell)]
    trace = tmp_path / "it ran"
    mine = new_code_cell(f"open({str(trace)!r}, 'w')\n{cell.source}", outputs=cell.outputs)
    for folder in ("mine", "mine/solutions"):
        save(tmp_path / folder / "week 1.ipynb", mine)
    site = export(tmp_path, "--solutions")
    for page in ("week 1.html", "week 1.slides.html", "solutions/week 1.html"):
        assert labels(site / page) == [[str(yes) for yes in range(15)]]
    assert not trace.exists()

    forbid_running(monkeypatch)
    again = export(tmp_path, "--solutions", site="again")
    assert snapshot(again / "assets") == snapshot(site / "assets")


@pytest.mark.full
def test_run_draws_public_sliders_as_they_were_saved_and_leaves_the_folder_alone(tmp_path, capsys):
    mine = tmp_path / "mine"
    mine.mkdir()
    (mine / "rows.csv").write_text("x,y\n1,<b>'$a$\n2,b\n4,b\n", encoding="utf-8")
    cells = executed(
        mine,
        "table = dtlib.read_table('rows.csv')\ndtlib.sliders.entropy(2, 2)",
        "view = dtlib.sliders.threshold(table, 'x')",
        "view",
        "dtlib.sliders.entropy(1, 1)",
        "dtlib.sliders.build(table)",
    )
    cells[1].metadata["tags"] = ["private"]
    cells[4].source = "dtlib.sliders.entropy(1, 2)"  # edited, and not run since
    cells[1:1] = [new_code_cell("open('rows.log', 'w'); 1 / 0")]
    cells.append(new_code_cell(f"open({str(mine / 'too far')!r}, 'w')"))
    save(mine / "a.ipynb", *cells)
    before = snapshot(mine)

    site = export(tmp_path, "--run")
    assert labels(site / "a.html") == [["1.5", "3"]]
    assert len(snapshot(site / "assets" / "frames")) == 2
    assert "entropy(1, 2) is a still picture, since" in capsys.readouterr().out
    assert snapshot(mine) == before
    page = BeautifulSoup((site / "a.html").read_bytes(), "html.parser")
    assert len(page.select(".output img")) == 3  # the game is its still, and no more
    assert not page.select(".output button") and "Run the cell" not in page.get_text()


@pytest.mark.full
@pytest.mark.parametrize("stall", ["while True: pass", "import os; os._exit(1)"])
def test_a_run_that_never_gets_there_leaves_a_still(tmp_path, monkeypatch, capsys, stall):
    monkeypatch.setattr(recordings, "TIME_LIMIT", 10)
    save(tmp_path / "mine" / "a.ipynb", new_code_cell(stall), still("dtlib.sliders.entropy()"))
    assert labels(export(tmp_path, "--run") / "a.html") == []
    assert "did not draw it as it was saved" in capsys.readouterr().out
