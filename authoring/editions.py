"""Where each lesson's or lab's source is, and the four notebooks that are made from it."""

from dataclasses import dataclass
from pathlib import Path

from dtlib.language import LANGUAGES

ROOT = Path(__file__).parents[1]
SOURCES = ROOT / "authoring" / "lessons"
LAB_SOURCES = ROOT / "authoring" / "labs"


class SourceError(Exception):
    """A lesson cannot be built as it stands. The message says what to change."""


def lessons() -> list[str]:
    """The lessons' names in order, such as "01_entropy"."""
    return sorted(path.stem for path in SOURCES.glob("[0-9][0-9]_*.md"))


def labs() -> list[str]:
    """The labs' names in order, such as "lab1_id3"."""
    return sorted(path.stem for path in LAB_SOURCES.glob("lab[0-9]_*.md"))


@dataclass(frozen=True)
class Edition:
    """One notebook: a lesson or a lab in one language, with its exercises open or solved."""

    lesson: str
    language: str = "en"
    solved: bool = False

    @property
    def lab(self) -> int | None:
        """The lab's number, if this is a lab."""
        return int(self.lesson[3]) if self.lesson.startswith("lab") else None

    @property
    def source(self) -> Path:
        return (LAB_SOURCES if self.lab else SOURCES) / f"{self.lesson}.md"

    @property
    def lesson_folder(self) -> Path:
        return self._in_language(ROOT / "notebooks") / ("labs" if self.lab else "")

    @property
    def path(self) -> Path:
        return self.lesson_folder / ("solutions" if self.solved else "") / f"{self.lesson}.ipynb"

    @property
    def figure_folder(self) -> Path:
        return self._in_language(ROOT / "figures")

    def _in_language(self, folder: Path) -> Path:
        return folder if self.language == "en" else folder / self.language

    def __str__(self) -> str:
        return self.path.relative_to(ROOT).as_posix()


def editions(names: list[str] | None = None) -> list[Edition]:
    """The four notebooks of each of these sources: of every lesson, by default."""
    return [
        Edition(lesson, language, solved)
        for lesson in (lessons() if names is None else names)
        for language in LANGUAGES
        for solved in (False, True)
    ]
