"""Names stay text in every format, files are never overwritten, and the LaTeX compiles."""

import re
import shutil
import subprocess
from html import unescape

import pandas as pd
import pytest
from nbconvert.filters.markdown import markdown2html

import dtlib
from dtlib.classroom.explanation.formats import as_html
from tests.tools import require

COLUMN = "价格 $10-$20_%"
VALUES = ["a|b <b>{x}</b>", r"*y* #1 \alpha &amp; ~z~ ^2", "[u](v) `w` _i_ --", "1. www.a.org"]
CLASSES = ["$5_to_$10", "是 50%"]


def awkward():
    table = pd.DataFrame({COLUMN: VALUES * 2, "- n": range(8), "y": CLASSES * 4})
    tree = dtlib.id3(table)
    whole, row = dtlib.explain(tree, table), dtlib.explain(tree, table, row=0)
    return type(whole)([*whole.blocks, *row.blocks])


def visible(page):
    return unescape(re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_names_stay_text(language):
    dtlib.set_language(language)
    explanation = awkward()
    page = markdown2html(explanation._repr_markdown_())
    for shown in (str(explanation), visible(page), visible(as_html(explanation.blocks))):
        for name in [*(f"{COLUMN} = {value}" for value in VALUES), *CLASSES]:
            assert name in shown
    tags = set(re.findall(r"<(\w+)", re.sub(r'<a class="anchor-link"', "", page)))
    assert tags == {
        "h3",
        "p",
        "strong",
        "span",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }


def test_only_formulas_lie_between_dollar_signs():
    pieces = awkward().to_markdown().split("$")
    assert (
        r"H(D) = -\dfrac{4}{8}\log_2\dfrac{4}{8} - \dfrac{4}{8}\log_2\dfrac{4}{8} = 1.0000"
        in pieces
    )
    for formula in pieces[1::2]:
        assert re.fullmatch(r"(\\[a-z]+|[-+=\d.{}()_ HD])+", formula)


def test_chinese_has_no_english_sentence_left():
    dtlib.set_language("zh")
    table = dtlib.load("watermelon_missing")
    for learner in (dtlib.id3, dtlib.cart, dtlib.c45):
        assert not re.search(r"[A-Za-z]+ [a-z]+", str(dtlib.explain(learner(table), table)))


@pytest.mark.parametrize("export", ["to_markdown", "to_latex"])
def test_export_writes_a_new_file_only(tmp_path, export):
    write, path = getattr(awkward(), export), tmp_path / "new" / "working"
    assert write(path) == path.read_text(encoding="utf-8") == write()
    path.write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError, match="already exists"):
        write(path)
    assert path.read_text(encoding="utf-8") == "mine"


def compiled(explanation, folder):
    """The text of the PDF that XeLaTeX makes."""
    tools = all(map(shutil.which, ["xelatex", "kpsewhich", "pdftotext"]))
    found = tools and subprocess.run(["kpsewhich", "ctex.sty"], capture_output=True).stdout
    require(found, "needs XeLaTeX with the ctex package, and pdftotext")
    explanation.to_latex(folder / "working.tex")
    command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "working.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True)
    log = (folder / "working.log").read_text(encoding="utf-8", errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert "Missing character" not in log
    assert "Overfull" not in log
    subprocess.run(["pdftotext", "-enc", "UTF-8", "-layout", "working.pdf"], cwd=folder, check=True)
    return re.sub(r"\s", "", (folder / "working.txt").read_text(encoding="utf-8"))


@pytest.mark.full
@pytest.mark.parametrize("language", ["en", "zh"])
def test_latex_compiles_and_shows_names_as_typed(tmp_path, language):
    dtlib.set_language(language)
    printed = compiled(awkward(), tmp_path)
    for name in [COLUMN, *VALUES, *CLASSES]:
        assert name.replace(" ", "") in printed


@pytest.mark.full
def test_latex_of_every_learner_fits_the_page(tmp_path):
    penguins, numbers = dtlib.load("penguins"), dtlib.load("lihang_5_2")
    parts = [
        dtlib.explain(dtlib.c45(penguins), penguins, max_nodes=2),
        dtlib.explain(dtlib.cart(penguins), penguins, node=0),
        dtlib.explain(dtlib.cart(numbers, criterion="squared_error"), numbers, node=0),
        *(dtlib.problem(1, kind=kind).solution for kind in ("pruning", "regression", "adaboost")),
    ]
    printed = compiled(type(parts[0])(block for part in parts for block in part.blocks), tmp_path)
    assert "27.6324" in printed
