"""The GitHub workflow that runs `dtcourse check` on a lecturer's own folder."""

import json
from pathlib import Path

from dtlib.command import CommandError
from dtlib.command.installing import requirement
from dtlib.language import _

WORKFLOW = Path(".github", "workflows", "check-course.yml")

_TEXT = """\
name: {name}

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      COURSE: {course}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "$COURSE"
      - run: dtcourse check .
"""


def reaches(address: str, folder: Path) -> bool:
    """Whether GitHub's machine can install from here, with no key and only the folder's files."""
    if not address:
        return False
    _name, _at, url = (wanted := requirement(address)).partition(" @ ")
    if url:
        return not url.removeprefix("git+").startswith(("file:", "ssh:"))
    return "/" not in wanted and (folder / wanted).is_file()


def workflow(address: str, folder: Path) -> bytes:
    if not reaches(address, folder):
        raise CommandError(
            _(
                "--ci needs an address that GitHub can install the course from. Add --install "
                "with the course's https git URL or its wheel's URL, or put the wheel in the "
                "folder and give its bare name."
            )
        )
    course = json.dumps(requirement(address), ensure_ascii=False)
    return _TEXT.format(name=_("Check the notebooks"), course=course).encode()
