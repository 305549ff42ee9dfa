"""A copy with a choice of lessons, its labs, and its workflow."""

import re

import pytest
import yaml

from dtlib.classroom.editions import edition_folder
from dtlib.command import CommandError, choosing, contents, wordings
from dtlib.command.arguments import main
from dtlib.command.checking import dead_links
from dtlib.command.folders import read_notebook
from dtlib.command.starting import first_lesson
from dtlib.command.workflow import WORKFLOW
from tests.command.samples import lab, prose, published, put, save, snapshot

NAMES = ["00_start", "01_next", "05_use", "13_fit", "14_vote"]
GIT = "https://example.org/uni/trees.git"
WHEEL = "decision_tree_course-0.2.0-py3-none-any.whl"


@pytest.fixture
def longer(course):
    for at, name in enumerate(NAMES):
        sides = [("Previous", NAMES[:at][-1:]), ("Next", NAMES[at + 1 : at + 2])]
        links = [f"{side}: [{x.upper()}]({x}.ipynb)" for side, near in sides for x in near]
        footer = prose("\n\n".join(["---", *links]), "navigation")
        text = prose("See [the start](00_start.ipynb#top) and [a lab](labs/lab1_a.ipynb).")
        text.metadata["slides"] = ["[The start](00_start.ipynb)"]
        wordings.seal(text)
        save(course / f"{name}.ipynb", prose(f"# {name.upper()}"), text, footer)
        save(course / "solutions" / f"{name}.ipynb", prose("# Solved"), footer)
    for number in (1, 2, 3, 4):
        lab(course / "labs" / f"lab{number}_a.ipynb", prose("After [05](../05_use.ipynb)"))
        lab(course / "labs" / "solutions" / f"lab{number}_a.ipynb", prose("SECRET"))
    return course


def copy(folder, *options):
    return main(["copy", str(folder), *options])


def notebooks(folder):
    return {name.removesuffix(".ipynb") for name in snapshot(folder) if name.endswith(".ipynb")}


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        (["1-3,8"], [1, 2, 3, 8]),
        (["03", "01", "3"], [1, 3]),
        (["1", "-", "3,", "8"], [1, 2, 3, 8]),
        (["1 to 2 and 8 9"], [1, 2, 8, 9]),
        (["１～２，８、9"], [1, 2, 8, 9]),
        (["0..1", "19-", "4–5"], [0, 1, 4, 5, 19, 20]),
        (["第1课至第2课", "lesson 7"], [1, 2, 7]),
        (["Entropy", "boosting", "gain ratio", "forests"], [1, 10, 14, 15]),
        (["notebooks/01_entropy.ipynb", "gini_and_cart", "Recursion and ID3"], [1, 4, 11]),
        (["entropy pruning"], [1, 12]),
    ],
)
def test_a_choice_is_read_as_people_type_it(typed, numbers):
    chosen = choosing.chosen(typed, contents.lessons(edition_folder("en")))
    assert [int(lesson.name[:2]) for lesson in chosen] == numbers


def test_a_lesson_is_known_by_its_chinese_title():
    [lesson] = choosing.chosen(["信息熵"], contents.lessons(edition_folder("zh")))
    assert lesson.stem == "01_entropy"


@pytest.mark.parametrize("typed", ["2", "5-1", "1-99", "1.5", "", "-", "t", "nothing", "1 x"])
def test_a_choice_that_is_not_clear_lists_the_lessons(longer, typed):
    with pytest.raises(CommandError, match="13_fit"):
        choosing.chosen([typed], contents.lessons(longer))


def test_links_lead_to_the_chosen_neighbours_or_become_text(longer, folder):
    assert main(["copy", "--solutions", "--lessons", "1", "13", str(folder)]) == 0
    lessons = {f"{place}{name}" for place in ("", "solutions/") for name in ("01_next", "13_fit")}
    assert notebooks(folder) == lessons | {"labs/lab2_a", "labs/lab3_a"}
    for place in (folder, folder / "solutions"):
        footers = [read_notebook(path).cells[-1].source for path in sorted(place.glob("*.ipynb"))]
        assert footers == [
            "---\n\nNext: [13_FIT](13_fit.ipynb)",
            "---\n\nPrevious: [01_NEXT](01_next.ipynb)",
        ]
    text = read_notebook(folder / "01_next.ipynb").cells[1]
    assert (text.source, text.metadata.slides) == ("See the start and a lab.", ["The start"])
    assert wordings.is_as_built(text)
    assert not any(map(dead_links, folder.rglob("*.ipynb")))


@pytest.mark.parametrize("has_record", [True, False])
def test_the_choice_outlasts_a_start_and_an_update(longer, folder, has_record):
    copy(folder, "--lessons", "1-5")
    if not has_record:
        (folder / ".dtcourse.json").unlink()
    assert first_lesson(folder, solutions=False).stem == "01_next"
    assert copy(folder) == 0
    assert notebooks(folder) == {"01_next", "05_use", "labs/lab1_a"}


def test_start_leaves_out_lessons_that_were_deleted_by_hand(longer, folder):
    copy(folder)
    for name in NAMES[:2]:
        (folder / f"{name}.ipynb").unlink()
    before = snapshot(folder)
    assert first_lesson(folder, solutions=False).stem == "05_use"
    assert snapshot(folder) == before


def test_a_new_choice_removes_only_what_is_unchanged(longer, folder, capsys):
    copy(folder)
    whole = snapshot(folder)
    put(folder / "13_fit.ipynb", "my work")
    assert copy(folder, "--lessons", "next") == 0
    assert notebooks(folder) == {"01_next", "13_fit"}
    assert "Kept 13_fit.ipynb" in capsys.readouterr().out
    copy(folder, "--lessons", "all")
    assert {x for x in whole if whole[x] != snapshot(folder)[x]} <= {
        "13_fit.ipynb",
        ".dtcourse.json",
    }


def test_open_labs_are_handed_out_and_their_solutions_never(longer, folder, capsys):
    lab(longer / "labs" / "lab1_a_mine.ipynb", prose("SECRET"))
    lab(longer / "labs" / "lab2_a.ipynb", prose("### BEGIN SOLUTION\nSECRET"))
    worked = (longer / "labs" / "lab3_a.ipynb").read_text(encoding="utf-8")
    seal = contents.seal_of(["After [05](../05_use.ipynb)"])
    worked = worked.replace('"lab": 1', f'"lab": 1, "seal": "{seal}"')
    put(longer / "labs" / "lab3_a.ipynb", worked.replace("After", "SECRET"))
    put(longer / "labs" / "lab4_a.ipynb", worked)
    copy(folder, "--solutions", "--install", GIT)
    assert notebooks(folder / "labs") == {"lab1_a", "lab4_a"}
    assert GIT in read_notebook(folder / "labs" / "lab1_a.ipynb").cells[0].source
    assert b"SECRET" not in published(folder)
    assert re.findall(r"(lab\d)_a.ipynb has been", capsys.readouterr().out) == ["lab2", "lab3"]


def test_the_workflow_follows_the_folders_address(course, folder):
    def installs():
        job = yaml.safe_load((folder / WORKFLOW).read_bytes())["jobs"]["check"]
        assert job["steps"][-1] == {"run": "dtcourse check ."}
        return job["env"]["COURSE"]

    copy(folder, "--install", f"{GIT}@autumn")
    assert not (folder / WORKFLOW).exists()
    copy(folder, "--ci")
    assert installs() == f"decision-tree-course @ git+{GIT}@autumn"
    put(folder / WHEEL, "")
    for address in (WHEEL, ""):
        copy(folder, f"--install={address}")
        assert installs() == WHEEL


@pytest.mark.parametrize(
    "address", ["", WHEEL, f"/srv/{WHEEL}", "git@example.org:uni/trees.git", "git+file:///srv/a"]
)
def test_no_workflow_is_written_that_could_not_install(course, folder, capsys, address):
    assert copy(folder, "--ci", f"--install={address}") == 1
    assert "--ci needs an address" in capsys.readouterr().err
    assert not folder.exists()
