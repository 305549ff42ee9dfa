"""The composed slides, as their sources have them. A browser measures how they are laid out."""

import re
from functools import cache

import pytest

from authoring.editions import ROOT, Edition, editions, lessons
from authoring.source import draft
from dtlib.command.site.decks import ASIDE, EXHIBIT, PAUSE

MOST_WORDS = 60
each_edition = pytest.mark.parametrize("edition", editions(), ids=str)


@cache
def cells(edition):
    return draft(edition)


def slides(edition):
    return [slide for cell in cells(edition) for slide in cell.metadata.get("slides", [])]


def shown(edition):
    return [slide.partition(ASIDE)[0] for slide in slides(edition)]


def words(slide):
    """The words of the sentences under the heading. Two Chinese characters count as one."""
    text = re.sub(r"«.+?»|\$\$.+?\$\$|\$.+?\$|`.+?`", " x ", slide, flags=re.DOTALL)
    text = re.sub(r"^(#|\||!\[\[).*", "", text, flags=re.MULTILINE)
    return len(re.findall(r"[A-Za-z0-9][\w'.,-]*", text, re.ASCII)) + (
        len(re.findall("[一-鿿]", text)) / 2
    )


def test_words_are_counted_in_sentences_alone():
    assert (
        words("## A title\n\n![[tree]]\n\n| a | b |\n\nIt's $a + b$ or «n + 1». 信息熵很高。")
        == 6.5
    )


@each_edition
def test_a_slide_is_short_and_a_picture_has_its_sentence(edition):
    pictures = {cell.metadata.get("figure") for cell in cells(edition)}
    assert shown(edition)[0].startswith("# ")
    for slide in shown(edition):
        assert words(slide) <= MOST_WORDS, slide
        if pictures & {name for name, _part in EXHIBIT.findall(slide)}:
            assert words(slide) >= 3, slide


@each_edition
def test_the_answer_to_a_guess_waits_for_a_key(edition):
    for slide in shown(edition):
        last_beat = slide.split(PAUSE)[-1].strip()
        after_a_guess = re.search(r"(?:\bGuess\b|猜一猜).*\n+(?!- |!\[\[|\|)(.)", last_beat)
        assert not after_a_guess, slide


@each_edition
def test_a_slide_asks_for_nothing_that_needs_python(edition):
    exercises = {
        cell.metadata.get("name")
        for cell in cells(edition)
        if "exercise" in cell.metadata.get("tags", []) and not edition.solved
    }
    for slide in shown(edition):
        assert not re.search(r"(?i)Shift\+Enter|\brun th\w+( \w+)? cell|运行.{0,5}单元格|⟦", slide)
        assert exercises.isdisjoint(name for name, _part in EXHIBIT.findall(slide))


@each_edition
def test_each_picture_before_the_exercises_is_on_a_slide(edition):
    exhibited = {name for slide in shown(edition) for name, _part in EXHIBIT.findall(slide)}
    for cell in cells(edition):
        tags = cell.metadata.get("tags", [])
        if "exercise" in tags:
            break
        if "figure" in cell.metadata and "notebook-only" not in tags:
            assert cell.metadata.figure in exhibited


@pytest.mark.parametrize("lesson", lessons())
def test_both_languages_have_the_same_slides_and_pauses(lesson):
    english, chinese = (slides(Edition(lesson, language, True)) for language in ("en", "zh"))
    for one, other in zip(english, chinese, strict=True):
        assert EXHIBIT.findall(one) == EXHIBIT.findall(other), one
        assert (one.count(PAUSE), ASIDE in one) == (other.count(PAUSE), ASIDE in other), one


@pytest.mark.parametrize(("language", "guide"), [("en", "teaching.md"), ("zh", "teaching.zh.md")])
@pytest.mark.parametrize("lesson", lessons())
def test_the_guides_question_for_the_room_is_in_the_speakers_notes(lesson, language, guide):
    text = (ROOT / "docs" / guide).read_text(encoding="utf-8")
    [question] = re.findall(rf"^\| {lesson[:2]} [^|]+\| \d+ \|[^|]+\| ([^|]+) \|", text, re.M)
    assert any(question in slide.partition(ASIDE)[2] for slide in slides(Edition(lesson, language)))
