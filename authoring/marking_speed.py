"""Time `dtcourse grade` on a made-up class: `python -m authoring.marking_speed [STUDENTS]`."""

import resource
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import nbformat

from authoring.editions import Edition
from dtlib.command.arguments import main

#: Changes to lab 1's solution, and how often a student makes each.
MISTAKES = {
    ("if count > 0:", "if True:"): 0.3,
    ("len(its_labels) / len(labels) * ", ""): 0.2,
    ("if feature is None:", "if not feature:"): 0.2,
    ("max_depth - 1", "max_depth"): 0.2,
    ("return groups", "return groups +"): 0.05,
    ("counts = {}", "counts = {}; dtlib.entropy(labels)"): 0.05,
    ("node = node[", "next_node = node["): 0.05,  # an endless loop in a function
    ('    return node["answer"]', '    return node["answer"]\nwhile True: print(1)'): 0.03,
}


def hand_in(folder: Path, students: int) -> None:
    random = Random(0)
    for number in range(students):
        solved = Edition("lab1_id3", random.choice(["en", "zh"]), solved=True)
        notebook = nbformat.read(solved.path, as_version=4)
        for (right, wrong), chance in MISTAKES.items():
            [cell] = [
                one for one in notebook.cells if one.cell_type == "code" and right in one.source
            ]
            if random.random() < chance:
                cell.source = cell.source.replace(right, wrong)
        nbformat.write(notebook, folder / f"student {number}.ipynb")


if __name__ == "__main__":
    students = int(sys.argv[1]) if sys.argv[1:] else 120
    with TemporaryDirectory() as name:
        hand_in(Path(name), students)
        started = monotonic()
        main(["grade", name, "--seed", "1", "--lang", "en"])
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    processor = sum(one.ru_utime + one.ru_stime for one in used)
    print(
        f"{students} copies: {monotonic() - started:.0f} s, and {processor:.0f} processor seconds"
    )
