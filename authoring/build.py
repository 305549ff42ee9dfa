"""Build the notebooks and figures from their sources: `python -m authoring.build`."""

import argparse
import sys
from base64 import b64decode
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

import dtlib
from authoring import translations
from authoring.editions import Edition, SourceError, editions, labs, lessons
from authoring.execution import execute, seal
from authoring.source import translated_pairs
from dtlib.language import LANGUAGES, using_language


def figures(edition: Edition, notebook: nbformat.NotebookNode) -> dict[Path, bytes]:
    """A notebook's pictures, by the file that each is saved as."""
    found = {}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                path = edition.figure_folder / f"{edition.lesson[:2]}_{cell.metadata.figure}.png"
                if path in found:
                    raise SourceError(f"Two pictures are called {cell.metadata.figure}.")
                found[path] = b64decode(output.data["image/png"])
    return found


def refuse_if_edited(path: Path) -> None:
    if path.exists():
        notebook = nbformat.read(path, as_version=4)
        if notebook.metadata.get("course", {}).get("seal") != seal(notebook):
            raise SourceError(
                "It was edited after it was built, so it is left alone. Carry the changes over "
                "to the source, then move or delete the notebook."
            )


def build(edition: Edition) -> None:
    refuse_if_edited(edition.path)
    notebook = execute(edition)
    files = {edition.path: (nbformat.writes(notebook) + "\n").encode()}
    if not edition.solved and not edition.lab:
        files |= figures(edition, notebook)
        for old in edition.figure_folder.glob(f"{edition.lesson[:2]}_*.png"):
            old.unlink()
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    if edition.lesson == "04_recursion" and not edition.solved:
        animate(edition)


def animate(edition: Edition) -> None:
    """The README's step-through of the table that this language leads with."""
    with using_language(edition.language):
        table = dtlib.load({"en": "play_tennis", "zh": "loan"}[edition.language])
        path = edition.figure_folder / "steps.gif"
        path.unlink(missing_ok=True)
        dtlib.steps(dtlib.id3(table), table).save(path)


def _try_to_build(edition: Edition) -> bool:
    try:
        build(edition)
    except (SourceError, CellExecutionError) as error:
        print(f"{edition}: {error}", file=sys.stderr)
        return False
    print(edition, flush=True)
    return True


def _record_translations(lesson: str, confirmed: bool) -> None:
    path = translations.record_path(lesson)
    recorded = path.read_text(encoding="utf-8") if path.exists() else ""
    if not confirmed and (changed := translations.outdated(translated_pairs(lesson), recorded)):
        raise SourceError(
            "This English has changed and its Chinese has not. Update the Chinese or, if it still "
            "holds, build with --chinese-holds.\n" + "\n".join(f"- {en[:80]}" for en in changed)
        )
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(translations.record(lesson).encode())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as 01 04 lab2; all of them by default")
    parser.add_argument("--lang", choices=LANGUAGES, help="build one language only")
    parser.add_argument("--no-solutions", action="store_true", help="skip the solved notebooks")
    parser.add_argument("--jobs", type=int, help="notebooks to run at once")
    parser.add_argument(
        "--chinese-holds", action="store_true", help="the Chinese still fits the changed English"
    )
    options = parser.parse_args()
    chosen = [
        edition
        for edition in editions(lessons() + labs())
        if edition.lesson.startswith(tuple(options.lessons or [""]))
        and options.lang in (None, edition.language)
        and not (edition.solved and options.no_solutions)
    ]
    if not chosen:
        parser.error("no lesson or lab has that number")
    for lesson in dict.fromkeys(edition.lesson for edition in chosen):
        try:
            _record_translations(lesson, options.chinese_holds)
        except SourceError as error:
            print(f"{lesson}: {error}", file=sys.stderr)
            return 1
    with ProcessPoolExecutor(options.jobs) as pool:
        return 0 if all(list(pool.map(_try_to_build, chosen))) else 1


if __name__ == "__main__":
    sys.exit(main())
