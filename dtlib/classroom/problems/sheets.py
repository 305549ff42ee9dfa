"""An exam for a class: for each student other tables that take the same work, and one key."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from dtlib.classroom.explanation.working import already_there, write_new
from dtlib.classroom.problems import printing
from dtlib.classroom.problems.kinds import check_seed, problem
from dtlib.classroom.problems.model import Problem
from dtlib.classroom.problems.random_tables import NoProblemError
from dtlib.language import _

MAX_STUDENTS = 1_000
MAX_QUESTIONS = 10

_MOST_ORIGINALS = 8  # problems to try, for one that has enough variants
_MOST_REPEATS = 40  # variants in a row with a table already seen, after which few are left
_MOST_PASSED_OVER = 12  # variants looked at for one sheet, for answers that others do not have
_SMALL_CLASS = 30
_RESULT = re.compile(r"\d+\.\d{4}|[\d.]+%")  # a score or an accuracy, and not a threshold


def write_sheets(
    students: int | Iterable[Any],
    folder: str | PathLike[str],
    *,
    seed: int | str | None = None,
    kind: str | Sequence[str] = "gain",
    difficulty: str | Sequence[str] = "medium",
    rows: int | Sequence[int | None] | None = None,
    columns: int | Sequence[int | None] | None = None,
) -> list[Path]:
    """Write a sheet for each student, then all_sheets.html and answer_key.html, and list them.

    Every student gets other tables, which take the same work and carry the same marks.
    If any of the files exists already, nothing is written.

    Args:
        students: Their names, or how many there are.
        folder: Where to write. It is made if need be.
        seed: The same seed gives the same exam. By default it is random, and only the key has it.
        kind: A kind of `problem`, or a list with one for each question. The other options are
            `problem`'s too: one value for all the questions, or a list.
    """
    seed = secrets.token_hex(6) if seed is None else seed
    check_seed(seed)
    names = _names(students)
    questions = _questions(kind, difficulty=difficulty, rows=rows, columns=columns)
    width = len(str(len(names)))
    stems = [f"{n:0{width}}_{_file_name(name)}".rstrip("_") for n, name in enumerate(names, 1)]
    paths = [
        Path(folder).expanduser() / f"{stem}.html" for stem in [*stems, "all_sheets", "answer_key"]
    ]
    for path in paths:
        if path.exists():
            raise already_there(path)
    for options in questions:  # a slip in the last question should not wait for the others
        problem(seed, **options)

    variants = [_variants(len(names), f"{seed}-{n}", q) for n, q in enumerate(questions, 1)]
    papers = list(zip(count(1), names, zip(*variants, strict=True)))
    sheets = [printing.sheet(*paper) for paper in papers]
    keys = [printing.key(*paper) for paper in papers]
    pages = [*([sheet] for sheet in sheets), sheets, keys]
    for path, sections in zip(paths, pages, strict=True):
        write_new(path, printing.page(path.stem, sections).encode())
    return paths


def _names(students: Any) -> list[str]:
    is_list = pd.api.types.is_list_like(students) and not isinstance(students, pd.DataFrame | set)
    if isinstance(students, bool) or not (is_list or isinstance(students, Integral)):
        raise ValueError(_('Give a list of names, such as ["Ana", "Bo"], or how many there are.'))
    names = [_name(name) for name in students] if is_list else None
    size = int(students) if names is None else len(names)
    if not 1 <= size <= MAX_STUDENTS:
        message = _("A class must have from 1 to {most:,} students, but this has {count:,}.")
        raise ValueError(message.format(most=MAX_STUDENTS, count=size))
    return names or [""] * size


def _name(entry: Any) -> str:
    """A name, or a class list's row. An empty cell gives a blank line, and 7.0 is the number 7."""
    if pd.api.types.is_list_like(entry):
        return " ".join(map(_name, entry)).strip()
    if isinstance(entry, float) and entry.is_integer():
        return str(int(entry))
    return "" if pd.isna(entry) else str(entry).strip()


def _file_name(name: str) -> str:
    """Letters and digits only. The number in front keeps equal and reserved names apart."""
    return re.sub(r"\W+", "_", name).strip("_")[:40]


def _questions(kind: Any, **options: Any) -> list[dict[str, Any]]:
    """The arguments of `problem` for each question."""

    def is_list(value: Any) -> bool:
        return pd.api.types.is_list_like(value, allow_sets=False)

    questions = [{"kind": one} for one in (kind if is_list(kind) else [kind])]
    if not 1 <= len(questions) <= MAX_QUESTIONS:
        message = _("A paper must have from 1 to {most} questions, but kind lists {count:,}.")
        raise ValueError(message.format(most=MAX_QUESTIONS, count=len(questions)))
    for name, given in options.items():
        values = list(given) if is_list(given) else [given] * len(questions)
        if len(values) != len(questions):
            message = _("For {name}, give one value, or a list as long as that of kind: {count}.")
            raise ValueError(message.format(name=name, count=len(questions)))
        for question, value in zip(questions, values, strict=True):
            question[name] = value
    return questions


def _variants(size: int, seed: str, options: dict[str, Any]) -> list[Problem]:
    """So many variants of one problem: the first, from this seed on, that has enough of them."""
    for attempt in range(1, _MOST_ORIGINALS + 1):
        try:
            return _dealt(size, _different_tables(problem(f"{seed}-{attempt}", **options)))
        except NoProblemError:
            continue
    raise ValueError(
        _(
            "There are too few different problems of kind {kind!r} and this size for {count:,} "
            "students. Use more rows, or a harder difficulty."
        ).format(kind=options["kind"], count=size)
    )


def _different_tables(original: Problem) -> Iterator[Problem]:
    """Variants of which no two have the same rows, even in another order."""
    seen, repeats = set(), 0
    for variant in map(original.variant, count(1)):
        table = variant.table.sort_index(axis=1)
        rows = (*table.columns, *sorted(table.itertuples(index=False, name=None)))
        repeats = repeats + 1 if rows in seen else 0
        if repeats == _MOST_REPEATS:
            raise NoProblemError
        if repeats == 0:
            seen.add(rows)
            yield variant


def _dealt(size: int, variants: Iterator[Problem]) -> list[Problem]:
    """A variant for each sheet, whose numerical answers are not those of the sheets before.

    A small table has only so many, so in a large class it is enough that neighbours' differ.
    """
    apart = size if size <= _SMALL_CLASS else 1
    sheets: list[Problem] = []
    last_sheet: dict[frozenset[str], int] = {}
    while len(sheets) < size:
        seen = []
        for variant in islice(variants, _MOST_PASSED_OVER):
            answers = frozenset(_RESULT.findall(str(variant.key)))
            seen.append((last_sheet.get(answers, -size - apart), answers, variant))
            if len(sheets) - seen[-1][0] > apart:
                break
        _last, answers, variant = min(seen, key=lambda entry: entry[0])
        if len(sheets) == 1 and answers in last_sheet:  # all the variants may have these
            raise NoProblemError
        last_sheet[answers] = len(sheets)
        sheets.append(variant)
    return sheets
