"""Which cells a deck shows, in what order, and in what part."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from dtlib.command import wordings
from dtlib.command.site import decks
from tests.command.samples import png, printing, prose, showing

SLIDE = "## Point\n\nGuess.\n. . .\n![[tree]]\n\nAnswer.\n???\nAsk them."


def outline(cells, with_notes=False):
    """Each section of the deck as its role and its words."""
    deck = decks.body(new_notebook(cells=cells), with_notes)
    roles = {"slide", "fragment", "notes"}
    return [
        (
            "".join(roles & set(section["data-tags"].split())),
            " ".join(
                section.get_text(" ").split() + [image["alt"] for image in section.select("img")]
            ),
        )
        for section in deck.select("section.cell")
    ]


def typed(text, kind):
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}})


@pytest.fixture
def lesson():
    cells = [
        prose("Long prose."),
        printing("plumbing()", "noise"),
        showing("draw()", {"image/png": png(3, 2)}, figure="tree", alt="TREE"),
        prose("A remark."),
    ]
    cells[-1].metadata["slides"] = [SLIDE]
    for cell in cells:
        wordings.seal(cell)
    return cells


COMPOSED = [("slide", "Point Guess."), ("fragment", "TREE"), ("", "Answer.")]


def test_a_lesson_shows_its_slides_and_only_the_lecturer_gets_notes(lesson):
    assert outline(lesson) == COMPOSED
    notes = [("notes", "Ask them."), ("notes", "Long prose."), ("notes", "A remark.")]
    assert outline(lesson, with_notes=True) == COMPOSED + notes


def test_an_added_cell_gets_a_slide_of_its_own(lesson):
    added = [prose("Mine."), printing("mine()", "out")]
    assert outline(lesson + added) == [*COMPOSED, ("slide", "Mine."), ("", "mine () out")]


def test_edited_prose_takes_the_place_of_its_slides_and_keeps_their_picture(lesson):
    lesson[-1].source = "My remark."
    assert outline(lesson) == [("slide", "My remark."), ("", "TREE")]


def test_slides_that_retell_edited_prose_give_way_to_it(lesson):
    lesson[0].source = "My prose."
    later = prose("More.")
    wordings.seal(later)
    later.metadata["slides"] = ["## Later"]
    mine = [("slide", "My prose."), ("", "A remark."), ("", "TREE")]
    assert outline([*lesson, later]) == [*mine, ("slide", "Later")]


def test_a_code_cell_whose_slides_give_way_shows_its_picture_once(lesson):
    lesson[2].metadata["slides"] = lesson.pop().metadata["slides"]
    lesson[0].source = "My prose."
    assert outline(lesson) == [("slide", "My prose."), ("", "TREE")]


def test_an_edit_leaves_the_next_sections_slides(lesson):
    lesson[0].source, lesson[-1].source = "My prose.", "## Next"
    wordings.seal(lesson[-1])
    assert outline(lesson) == [("slide", "My prose."), *COMPOSED]


@pytest.mark.parametrize("is_in_a_lesson", [False, True])
def test_an_exercise_is_projected_without_its_stub_and_its_answer_waits(lesson, is_in_a_lesson):
    stub = printing("given\nx = ...\ndtlib.check('A1', x)", "Exercise A1: not tried yet.\n")
    cells = [prose("## Question"), stub, prose("It is 3.", "solution")]
    shown = outline(lesson + cells if is_in_a_lesson else cells)
    assert shown[-3:] == [("slide", "Question"), ("", "given"), ("fragment", "It is 3.")]


def test_edited_code_is_shown_unless_a_slide_already_shows_it(lesson):
    lesson[1].source = lesson[2].source = "changed()"
    assert outline(lesson) == [("slide", "changed () noise"), *COMPOSED]


@pytest.mark.parametrize("position", [2, 3])
def test_a_slide_goes_with_its_cell_or_its_picture(lesson, position):
    lesson[position].metadata["slideshow"] = {"slide_type": "skip"}
    assert outline(lesson) == []


def test_no_sentence_is_left_behind_by_a_deleted_picture(lesson):
    del lesson[2]
    assert outline(lesson) == []


def test_rewording_is_not_an_edit(lesson):
    wordings.reword(lesson[-1], lambda text: text.replace("A", "a"))
    assert outline(lesson)[-1] == ("", "answer.")


def test_jupyters_slide_types_and_the_tags_mean_the_same():
    kinds = ["slide", "-", "fragment", "skip", "notes", "subslide"]
    cells = [typed(f"{kind} cell".strip("- "), kind) for kind in kinds]
    cells += [prose("tagged", "slide"), prose("never", "skip")]
    shown = [("slide", "slide cell"), ("", "cell"), ("fragment", "fragment cell")]
    rest = [("slide", "subslide cell"), ("slide", "tagged")]
    assert outline(cells) == shown + rest
    assert outline(cells, with_notes=True) == [*shown, ("notes", "notes cell"), *rest]


def test_slide_type_overrules_a_tag():
    cell = typed("Wanted", "fragment")
    cell.metadata["tags"] = ["skip"]
    assert outline([cell]) == [("fragment", "Wanted")]


def test_a_private_cell_is_not_projected_unless_it_is_made_a_slide():
    cells = [prose("Marks", "private"), prose("Quiz", "private", "slide")]
    assert outline(cells, with_notes=True) == [("notes", "Marks"), ("slide", "Quiz")]


def test_headings_start_slides_where_nothing_else_does():
    cells = [prose("# One"), prose("more"), prose("## Two")]
    assert outline(cells) == [("slide", "One"), ("", "more"), ("slide", "Two")]


def test_an_exhibit_can_be_part_of_a_cell(lesson):
    lesson[2].outputs += printing("", "counts").outputs
    lesson[-1].metadata["slides"] = ["## P\n![[tree code]]\n![[tree text]]\n![[tree picture]]"]
    assert [words for _role, words in outline(lesson)] == ["P", "draw ()", "counts", "TREE"]


def test_a_picture_is_not_a_link_out_of_the_deck():
    cells = BeautifulSoup('<a class="picture" href="a.png"><img src="a.png"></a>', "html.parser")
    deck = decks.render(cells, title="T", root="", page="t.html")
    assert b'href="a.png"' not in deck and b'src="a.png"' in deck
