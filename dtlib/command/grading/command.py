"""Mark every notebook in a folder, and write the marks and the feedback beside them."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event

import joblib
import psutil

from dtlib.command import folders
from dtlib.command.grading import reports
from dtlib.command.grading.marking import mark
from dtlib.command.grading.submissions import Submission, files_in, read, readable
from dtlib.command.grading.watchdog import MOST_MEMORY
from dtlib.language import _, set_language


def grade(folder: Path, seed: str | None = None, language: str | None = None) -> int:
    """Return 0 if every notebook has a score, even if that is 0."""
    files = files_in(folder)
    notebooks = [file for file in files if file.suffix.lower() == ".ipynb"]
    folders.require_notebooks(notebooks, folder)
    TemporaryFile(dir=folder).close()  # a folder that is read-only is refused now, not at the end
    others = sorted({*files} - {*notebooks, *folders.recorded_files(folder)})
    submissions = [read(folder, file) for file in notebooks]
    languages = Counter(work.master.language for work in submissions if work.master)
    set_language(language or max(languages, key=languages.__getitem__, default="en"))
    seed = seed or str(folders.read_record(folder).get("seed") or secrets.token_hex(8))

    print(_("This runs the students' code with your rights. It is not a sandbox."))
    print(_("The seed is {seed}. Keep it from the students.").format(seed=seed), flush=True)
    _mark_all(submissions, seed)
    table = _write(folder, submissions, seed)
    if others:
        print(_("These are not .ipynb files, and were not marked:"))
        print("\n".join(f"  {_printable(readable(file))}" for file in others))
    message = _("The marks are in {table}, and the students' pages in {pages}.")
    print(message.format(table=folder / table, pages=folder / reports.FEEDBACK))
    return int(any(work.could_not_run for work in submissions))


def _mark_all(submissions: list[Submission], seed: str) -> None:
    at_once = max(1, min(joblib.cpu_count(), psutil.virtual_memory().available // MOST_MEMORY))
    pool, cancelled = ThreadPoolExecutor(at_once), Event()
    try:
        jobs = {pool.submit(mark, work, seed, cancelled): work for work in submissions}
        for done, job in enumerate(as_completed(jobs), start=1):
            work = jobs[job]
            score = f"{work.score:g}/{work.master.maximum:g}" if work.master else "0"
            words = [f"[{done}/{len(jobs)}]", f"{work.student}:", score, *work.notes[-1:]]
            print(_printable(" ".join(map(str, words))), flush=True)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _printable(text: str) -> str:
    """Without characters that would give orders to the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _write(folder: Path, submissions: list[Submission], seed: str) -> Path:
    """Return the table's name, which is grades-2.csv if the lecturer has changed grades.csv."""
    recorded = folders.recorded_files(folder)
    table = next(
        name
        for name in map(Path, chain(["grades.csv"], (f"grades-{n}.csv" for n in count(2))))
        if not (folder / name).exists() or folders.is_unchanged(folder, name, recorded)
    )
    pages = reports.page_names(submissions)
    files = {pages[work]: reports.feedback(work) for work in pages} | {table: reports.table(pages)}
    stale = [name for name in recorded if reports.FEEDBACK in name.parents and name not in files]
    folders.write_files(folder, files, stale, seed=seed)
    if table.name != "grades.csv":
        print(_("grades.csv has changes of yours, so it was kept as it is."))
    return table
