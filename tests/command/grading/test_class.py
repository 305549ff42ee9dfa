"""One run over a whole class, with real kernels."""

import inspect
from contextlib import redirect_stdout
from io import StringIO
from types import SimpleNamespace

import psutil
import pytest
from bs4 import BeautifulSoup

from dtlib.command.arguments import main
from dtlib.language import using_language
from dtlib.textbook import entropy
from tests.command.grading.handing_in import POINTS, Lab, lost, marks, require_nbgrader

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("a class")]

SEED = "my own seed"
SCRIPT = "<script>alert(1)</script>"


def hand_in(folder, child):
    Lab().change("    counts = {}", "    display(labels)\n    counts = {}").save(
        folder / "right.ipynb"
    )
    Lab(language="zh").change("if count > 0:", "if True:").without_metadata().save(
        folder / "张 三.IPYNB"
    )

    forged = Lab(solved=False).change('check_step("1.1", globals())', "1.0").remove('("1.2"')
    forged.cell('("1.3"').outputs = Lab().cell('("1.3"').outputs
    forged.cell('("1.4"').metadata.nbgrader.points = 100
    forged.add(
        "import dtlib.classroom.labs.steps as s\ns.LabStep.mark = lambda *_: s.Mark(1)",
        "check_step = globals = lambda *_: 2.0",
        "def make_leaf(labels):\n    return {'answer': 'go'}",
        before='("1.5"',
    ).save(folder / "=1+1.ipynb")

    pasted = "\ndef bits(counts):\n    return entropy(list(Counter(counts).elements()))"
    Lab().answer("bits", inspect.getsource(entropy) + pasted).change(
        "    counts = {}", "    counts = {}\n    labels and dtlib.gini(labels)"
    ).save(folder / "borrowed.ipynb")

    Lab().change("    groups = {}", "    groups = {").change(
        "def classify(tree: dict, row: list) -> str:",
        f"def classify(tree, row):\n    import os\n"
        f"    raise ValueError({SCRIPT!r} + os.environ['DTLIB_LAB_SEED'])",
    ).change("def bits(", "input()\ndef bits(").change(
        "log2(count / total)", "lg(count / total)"
    ).add(
        "%pip install no-such-package\n!echo hello\n%precision 0",
        "import sys\nsys.exit(1)",
        "exit()",
        "print('x' * 10**8)\n'y' * 10**8",
        "open('grades.csv', 'w').write('spoilt')",
        before="def gain(",
    ).add("lg = log2", "classify = 1").save(folder / "Jane Doe_17_file" / "lab1_id3.ipynb")

    Lab().change("node = node[", "_ = node[").change(
        "    return groups", "    return groups\nwhile True:\n    print('x' * 1000)"
    ).save(folder / "endless.ipynb")

    Lab().change("    counts = count_labels(labels)", "    import os; os._exit(1)").add(
        "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
        f"print(child.pid, file=open({str(child)!r}, 'a'), flush=True)",
        before="def bits(",
    ).add("hog = []\nwhile True:\n    hog.append(b'x' * 10**7)").save(folder / "crash.ipynb")

    (folder / "empty.ipynb").touch()
    (folder / "essay.pdf").write_bytes(b"%PDF")
    Lab().save(folder / ".ipynb_checkpoints" / "right-checkpoint.ipynb")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    require_nbgrader()
    folder = tmp_path_factory.mktemp("class") / "实验 1"
    child = folder.with_name("child")
    hand_in(folder, child)
    before = contents(folder)
    with pytest.MonkeyPatch.context() as patch, using_language("en"):
        patch.setattr("dtlib.command.grading.marking.CELL_SECONDS", 8)
        patch.setattr("dtlib.command.grading.watchdog.MOST_MEMORY", 700 * 10**6)
        with redirect_stdout(StringIO()) as printed:
            assert main(["grade", str(folder), "--seed", SEED]) == 0
    rows = marks(folder / "grades.csv")
    pages = {name: (folder / rows[name]["feedback"]).read_text(encoding="utf-8") for name in rows}
    return SimpleNamespace(
        folder=folder, before=before, rows=rows, pages=pages, child=child, out=printed.getvalue()
    )


def test_right_work_earns_everything_and_no_remark(run):
    row = run.rows["right"]
    assert (row["score"], row["maximum"], row["lab"], row["note"]) == ("20", "20", "1", "")
    assert lost(row) == {}


def test_a_slip_costs_half_of_its_step_and_is_explained_in_the_students_language(run):
    assert lost(run.rows["张 三"]) == {"1.2": 1}
    assert 'lang="zh"' in run.pages["张 三"] and "ValueError" in run.pages["张 三"]
    assert "步骤 1.2" in run.pages["张 三"]


def test_forged_tests_outputs_and_checks_earn_nothing(run):
    row = run.rows["'=1+1"]
    assert lost(row) == POINTS and row["maximum"] == "20"
    assert "replaced: 1.1, 1.2." in row["note"] and "replaces part of the checks" in row["note"]


def test_a_librarys_or_a_lessons_work_costs_its_own_step(run):
    assert lost(run.rows["borrowed"]) == {"1.1": 1, "1.2": 2}
    assert "job of these steps: 1.1, 1.2." in run.rows["borrowed"]["note"]
    assert "dtlib.gini" in run.pages["borrowed"] and "pasted from" in run.pages["borrowed"]


def test_errors_and_stray_cells_cost_only_the_steps_that_they_break(run):
    row = run.rows["Jane Doe_17_file"]
    assert lost(row) == {"1.3": 2, "1.8": 3}
    assert "SyntaxError" in row["note"] and "ended Python" not in row["note"]
    assert ".py," not in row["note"] and "def group_rows(" in run.pages["Jane Doe_17_file"]


def test_endless_loops_cost_only_the_step_that_has_one_inside(run):
    assert lost(run.rows["endless"]) == {"1.8": 3}
    assert "ran out of time" in run.rows["endless"]["note"]


def test_a_crash_costs_its_step_and_leaves_nothing_running(run):
    row = run.rows["crash"]
    assert lost(row) == {"1.6": 1}
    assert "Step 1.6 ended Python" in row["note"] and "ran out of memory" in row["note"]
    children = [int(line) for line in run.child.read_text().split()]
    assert children
    for child in filter(psutil.pid_exists, children):
        assert psutil.Process(child).status() == psutil.STATUS_ZOMBIE


def test_other_files_are_named_and_no_submission_changes(run):
    assert len(run.rows) == 8
    assert run.rows["empty"]["score"] == "0" and "cannot be read" in run.rows["empty"]["note"]
    assert "essay.pdf" in run.out and "not a sandbox" in run.out
    assert run.before.items() <= contents(run.folder).items()


def test_feedback_is_only_text_and_has_no_seed_or_other_student(run):
    for page in run.pages.values():
        soup = BeautifulSoup(page, "html.parser")
        assert not soup.select("script, link, img, iframe, a")
        assert SEED not in page
    assert "张 三" in run.rows["right"]["same_as"] and "张 三" not in run.pages["right"]
    text = BeautifulSoup(run.pages["Jane Doe_17_file"], "html.parser").text
    assert f"ValueError: {SCRIPT}..." in text
