"""Lesson 00's map of the course names every later lesson by its title."""

import re
from pathlib import Path

SOURCES = Path(__file__).parents[2] / "authoring" / "lessons"


def test_the_map_lists_the_titles_of_all_the_lessons_in_both_languages():
    first, *later = [path.read_text(encoding="utf-8") for path in sorted(SOURCES.glob("*.md"))]
    titles = [re.findall(r"^# (\d\d) · (.+)$", text, re.MULTILINE)[:2] for text in later]
    english, chinese = zip(*titles, strict=True)
    listed = re.findall(r"(?<=[|·] )(\d\d) (.+?)(?= [|·])", first)
    assert listed == [*english, *chinese]
