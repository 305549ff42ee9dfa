"""Lesson 00's map of the course names every later lesson by its title."""

import re

import pytest

from authoring.editions import Edition, lessons
from authoring.source import draft, title


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_map_lists_the_titles_of_all_the_lessons(language):
    first, *later = (Edition(lesson, language) for lesson in lessons())
    prose = "\n".join(cell.source for cell in draft(first) if cell.cell_type == "markdown")
    listed = re.findall(r"(?<=[|·] )(\d\d) (.+?)(?= [|·])", prose)
    assert listed == [tuple(title(edition).split(" · ")) for edition in later]
