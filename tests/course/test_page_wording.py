"""No lesson's page asks its reader for what only a running notebook can do."""

import re

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from authoring.editions import editions
from dtlib.command.folders import read_notebook
from dtlib.command.site import pages
from dtlib.language import using_language

NEVER = re.compile(
    r"Shift\s*\+\s*Enter|your (answer|code) here|not tried yet|Restart Kernel|`?\.\.\.`? +#"
    r"|在这里(填答案|写代码)|还没有作答|重启并运行",
    re.IGNORECASE,
)
NEEDS_A_NOTEBOOK = re.compile(
    r"\b(re)?run (the |this |these |that |a |all |each |any )?(\w+ ){0,2}cells?\b"
    r"|\b(re)?run (it|them|this)\b(?! on )|\byou run\b|\brun dtlib|\bnew cell\b|\bpress\b.*\bbutton"
    r"|\bedit (any|the|this)\b|yours to edit|replace each \.\.\.|beside this notebook"
    r"|this page is a notebook|name a table and"
    r"|运行.{0,8}(单元格|这一?格|下一格)|(单元格|这一?格).{0,8}运行(?!时)|(再|重新|然后|可以|请)运行"
    r"|运行(之?前|它|下面|一下)|新建.{0,3}单元格|按钮|单元格.{0,6}修改|本笔记本|指定一张表",
    re.IGNORECASE,
)
SAYS_WHERE = re.compile(r"\bin (the|a|your) notebook|笔记本[里中]", re.IGNORECASE)


def impossible(page):
    """The page's sentences that its reader cannot follow, and its lines of an empty exercise."""
    for unseen in page.select("script, style, table.dataframe"):
        unseen.decompose()
    prose = [block.get_text() for block in page.select("p, li:not(:has(p))")]
    sentences = [one for text in prose for one in re.split(r"(?<=[^.][.?!])\s|(?<=[。？！])", text)]
    asked = [
        one for one in sentences if NEEDS_A_NOTEBOOK.search(one) and not SAYS_WHERE.search(one)
    ]
    return asked + [line for line in page.get_text().splitlines() if NEVER.search(line)]


@pytest.mark.parametrize(
    "edition",
    [pytest.param(one, marks=[pytest.mark.full] if one.solved else []) for one in editions()],
    ids=str,
)
def test_a_page_asks_only_what_can_be_done_on_it(edition):
    with using_language(edition.language):
        found = impossible(pages.body(read_notebook(edition.path)))
    assert not found, "\n".join(["Reword these for the page:", *found])


@pytest.mark.parametrize(
    ("text", "is_refused"),
    [
        ("Click it and press **Shift+Enter**.", True),
        ("Guess before you run the next two cells.", True),
        ("Press a feature's button.", True),
        ("```\nx = ...  # your answer here\n```", True),
        ("Exercise 1.1: not tried yet.", True),
        ("运行下面的单元格并拖动滑块。", True),
        ("点击某个特征的按钮。", True),
        ("In the notebook, run the cell again. Then edit the table.", True),
        ("In the notebook, run the cell again.", False),
        ("A run of equal labels has no empty cell. Drag the slider.", False),
        ("在笔记本里可以重新运行。", False),
    ],
)
def test_the_phrases_are_known(text, is_refused):
    page = pages.body(new_notebook(cells=[new_markdown_cell(text)]))
    assert bool(impossible(page)) == is_refused
