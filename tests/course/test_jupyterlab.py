"""What a student sees in JupyterLab, in a notebook that has just been cloned, run or reopened."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from authoring.editions import Edition
from authoring.execution import run
from tests.course.browser import browser, expect, lab, page, serving  # noqa: F401

pytestmark = pytest.mark.full

WIDGET = "application/vnd.jupyter.widget-view+json"
CELLS = {
    "start": """
import dtlib
dtlib.start()
tennis = dtlib.load("play_tennis").replace({"Sunny": "$10-$20", "Rain": "<b>wet</b>"})
tree = dtlib.id3(tennis)""",
    "explain": "dtlib.explain(tree, tennis, node=0)",
    "steps": "dtlib.steps(tree, tennis)",
    "slider": "dtlib.sliders.entropy()",
    "build": "game = dtlib.sliders.build(tennis)\ngame",
}


@pytest.fixture(scope="module")
def notebook(lab, tmp_path_factory):  # noqa: F811
    """The cells, run and saved as the build saves them: without their widgets."""
    cells = [new_code_cell(source.strip()) for source in CELLS.values()]
    run(cells, tmp_path_factory.mktemp("run"))
    for cell in cells:
        for saved in cell.outputs:
            saved.data.pop(WIDGET, None)
    kernel = {"name": "python3", "display_name": "Python 3"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


@pytest.fixture
def output(lab, page, notebook):  # noqa: F811
    """Opens the notebook untrusted. Finds a cell's output by its name in CELLS."""
    lab.open(page, notebook)
    assert not lab.is_trusted(page)

    def find(name):
        found = page.locator(".jp-CodeCell").nth(list(CELLS).index(name))
        found.scroll_into_view_if_needed()
        return found.locator(".jp-OutputArea-output:visible")

    return find


def expect_loaded(image):
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def expect_change(image, action):
    """Do something, and wait until the image is another one."""
    expect_loaded(image)
    before = image.screenshot()
    address = image.get_attribute("src")
    action()
    expect(image).not_to_have_attribute("src", address)
    expect_loaded(image)
    assert image.screenshot() != before


def expect_mathematics(working):
    expect(working.locator("mjx-container mjx-mfrac").first).to_be_visible()
    expect(working).not_to_contain_text(re.compile(r"\\frac|\\log"))
    expect(working.locator("mjx-merror")).to_have_count(0)
    expect(working).to_contain_text("Outlook = $10-$20")
    expect(working).to_contain_text("Outlook = <b>wet</b>")


def expect_a_step_to_open(steps):
    step = steps.locator("details").nth(1)
    expect(step.locator("summary")).to_be_visible()
    expect(step.locator("img")).to_be_hidden()
    step.locator("summary").click()
    expect_loaded(step.locator("img"))


def test_the_notebook_reads_before_any_cell_is_run(output, page):  # noqa: F811
    expect_mathematics(output("explain"))
    expect_a_step_to_open(output("steps"))
    for name in ("slider", "build"):
        expect_loaded(output(name).locator("img"))
    expect(page.locator(".jupyter-widgets")).to_have_count(0)


def test_running_the_cells_makes_the_sliders_live(output, lab, page):  # noqa: F811
    lab.run_all(page)
    expect_mathematics(output("explain"))
    expect_a_step_to_open(output("steps"))
    slider, builder = output("slider"), output("build")
    handle = slider.get_by_role("slider")
    expect_change(slider.locator("img.widget-image"), lambda: handle.press("ArrowRight"))
    expect(slider.locator(".widget-readout")).to_have_text("10")
    outlook = builder.get_by_role("button", name="Outlook")
    expect_change(builder.locator("img.widget-image"), outlook.click)
    expect(outlook).to_be_disabled()
    shown = page.locator(".jp-OutputArea-output:visible")
    expect(shown).to_have_count(len(CELLS) - 1)  # nothing is printed, and no picture comes twice


def test_a_picture_too_wide_for_the_window_keeps_its_shape(lab, page, tmp_path):  # noqa: F811
    start = "import dtlib, matplotlib.pyplot as plt\ndtlib.start()\n"
    cells = [new_code_cell(start + "plt.subplots(figsize=(24, 6))\nplt.show()")]
    run(cells, tmp_path)
    about = cells[0].outputs[0].metadata["image/png"]
    kernel = {"name": "python3", "display_name": "Python 3"}
    lab.open(page, new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    expect_loaded(image := page.locator(".jp-OutputArea-output img"))
    box = image.bounding_box()
    assert box["width"] < about["width"]
    assert box["width"] / box["height"] == pytest.approx(about["width"] / about["height"], rel=0.01)


def test_a_double_click_makes_one_move(output, lab, page):  # noqa: F811
    lab.run_all(page)
    game = output("build")

    def button(name):
        return game.get_by_role("button", name=name)

    button("Temperature").click()
    button("Outlook").dblclick()  # Hot is then settled, and Mild could be asked the same
    button("Humidity").click()
    button("Wind").click()
    expect(button("Wind")).to_be_disabled()
    button("Undo").dblclick()
    expect(button("Wind")).to_be_enabled()
    asked = lab.printed(page, "print(*(n.column.name for n in game.tree.walk() if n.column))")
    assert asked.split() == ["Temperature", "Outlook", "Humidity"]


def test_a_lesson_that_was_run_and_saved_reopens_with_its_pictures(page, tmp_path):  # noqa: F811
    lesson = nbformat.read(Edition("01_entropy").path, as_version=4)
    cell = page.locator(".jp-CodeCell", has_text="dtlib.sliders.entropy")
    with serving(tmp_path) as first:
        first.open(page, lesson)
        first.run_all(page)
        expect_loaded(cell.locator("img.widget-image"))
        expect(cell.locator("img:visible")).to_have_count(1)
        first.save(page)
    [saved] = first.folder.glob("*.ipynb")
    assert WIDGET in saved.read_text(encoding="utf-8")

    with serving(tmp_path) as second:
        second.visit(page, saved.name)
        assert second.is_trusted(page)
        failure = cell.get_by_text("model not found")
        expect(failure).to_be_attached()  # JupyterLab has given up on the widget
        expect(failure).to_be_hidden()
        expect_loaded(cell.locator("img:visible"))
        second.run_all(page)
        expect(cell.get_by_role("slider")).to_be_visible()
        expect(cell.locator("img:visible")).to_have_count(1)
