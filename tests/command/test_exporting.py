from base64 import b64decode

from dtlib.command.arguments import main
from tests.command.samples import png, printing, prose, read, save, showing, snapshot


def addresses(page):
    return [link["href"] for link in read(page).select("main a[href]:not(.anchor-link)")]


def test_the_index_links_each_lessons_page_and_slides(course, folder):
    assert main(["export", str(folder), "--lang", "zh"]) == 0
    pages = ["00_start.html", "00_start.slides.html", "01_next.html", "01_next.slides.html"]
    assert addresses(folder / "index.html") == [pages[0], *pages]  # it says where to start
    assert {name for name in snapshot(folder) if name.endswith(".html")} == {"index.html", *pages}
    index = read(folder / "index.html")
    assert (index.html["lang"], index.h1.text) == ("zh-Hans", "决策树")
    assert read(folder / "01_next.html").title.text == "01_next zh zh"
    assert sum(map(len, snapshot(folder / "assets").values())) < 3_000_000


def test_links_lead_to_pages_and_never_to_what_was_left_out(mine, folder):
    links = "[a](第二%20课.ipynb#top) [b](solutions/a.ipynb) [c](data/c.csv) [d](../secret.txt) "
    save(mine / "a.ipynb", prose(links + "[e](https://example.org/e.ipynb)"))
    save(mine / "第二 课.ipynb")
    save(mine / "solutions" / "a.ipynb", prose("[c](../data/c.csv) [a](../a.ipynb)"))
    (mine / "data").mkdir()
    for name in ("data/c.csv", "data/marks.csv", "../secret.txt"):
        (mine / name).write_bytes(b"1,2")
    main(["export", str(folder), "--from", str(mine)])
    second = "%E7%AC%AC%E4%BA%8C%20%E8%AF%BE.html"
    assert addresses(folder / "a.html") == [
        f"{second}#top",
        "data/c.csv",
        "https://example.org/e.ipynb",
    ]
    assert second in addresses(folder / "index.html")
    assert snapshot(folder / "data") == {"c.csv": b"1,2"}
    assert not (folder / "solutions").exists()
    main(["export", str(folder), "--from", str(mine), "--solutions"])
    assert "solutions/a.html" in addresses(folder / "a.html")
    assert addresses(folder / "solutions" / "a.html") == ["../data/c.csv", "../a.html"]


def test_a_picture_is_stored_once_and_keeps_its_alt_text(mine, folder):
    cell = showing("draw()", {"image/png": png(3, 2)}, alt='A "tree" <of> 3')
    save(mine / "a.ipynb", cell)
    save(mine / "solutions" / "a.ipynb", cell)
    main(["export", str(folder), "--from", str(mine), "--solutions"])
    assert len(snapshot(folder / "assets" / "pictures")) == 1
    for page in (folder / "a.html", folder / "solutions" / "a.slides.html"):
        image = read(page).img
        assert image["alt"] == 'A "tree" <of> 3'
        assert (page.parent / image["src"]).read_bytes() == b64decode(png(3, 2))


def test_text_stays_text_and_formulas_stay_whole(mine, folder):
    table = "| Size | Code |\n|---|---|\n| $|D_v| < a*b*c$ | `$x` and `y$` |"
    save(mine / "a.ipynb", prose(table), showing("bar()", {}), printing("print('<b>')", "<b>\n"))
    main(["export", str(folder), "--from", str(mine)])
    page = read(folder / "a.html")
    assert [cell.text for cell in page.select("td")] == ["$|D_v| < a*b*c$", "$x and y$"]
    assert page.select_one(".output").text.strip() == "<b>"
    assert not page.b


def test_a_second_export_updates_pages_but_keeps_changed_files(mine, folder, capsys):
    save(mine / "a.ipynb", prose("first"))
    main(["export", str(folder), "--from", str(mine), "--lang", "zh"])
    (folder / "assets" / "course.css").write_bytes(b"mine")
    save(mine / "a.ipynb", prose("second"))
    main(["export", str(folder), "--from", str(mine)])
    assert read(folder / "a.html").main.text.strip() == "second"
    assert (folder / "assets" / "course.css").read_bytes() == b"mine"
    assert "course.css" in capsys.readouterr().out


def test_nothing_is_written_if_there_is_nothing_to_export(mine, folder, capsys):
    mine.mkdir()
    assert main(["export", str(folder), "--from", str(mine)]) == 1
    assert "There are no notebooks" in capsys.readouterr().err
    assert not folder.exists()
