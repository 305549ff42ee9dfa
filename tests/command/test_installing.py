"""The course as a stranger gets it: built, installed elsewhere, copied, run and served."""

import json
import shutil
import subprocess
import sys
import tarfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from authoring.editions import lessons
from tests.command.samples import ascii_environment, lab, prose, small_course
from tests.tools import require

pytestmark = pytest.mark.full

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


@pytest.fixture
def uv():
    return require(shutil.which("uv"), "needs uv: pip install uv")


def test_a_wheel_built_through_the_sdist_holds_the_course_and_no_litter(uv, tmp_path):
    for name in ("dtlib", "authoring"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    small_course(tmp_path / "notebooks")
    for edition in (tmp_path / "notebooks", tmp_path / "notebooks" / "zh"):
        lab(edition / "labs" / "lab1_a.ipynb", prose("Open"))
        for name in ("solutions/lab1_a", "lab1_a_solved"):
            lab(edition / "labs" / f"{name}.ipynb", prose("Solved"))
    expected = {f"dtlib/notebooks/{language}labs/lab1_a.ipynb" for language in ("", "zh/")} | {
        f"dtlib/notebooks/{language}{name}"
        for language in ("", "zh/")
        for lesson in ("00_start.ipynb", "01_next.ipynb")
        for name in (lesson, f"solutions/{lesson}", "data/days.csv", "data/README.md")
    }
    for out, way in (("through", []), ("direct", ["--wheel"])):
        run(uv, "build", *way, "--out-dir", out, cwd=tmp_path)
        with ZipFile(next((tmp_path / out).glob("*.whl"))) as wheel:
            assert {name for name in wheel.namelist() if "/notebooks/" in name} == expected
    with tarfile.open(next((tmp_path / "through").glob("*.tar.gz"))) as sdist:
        labs = [name for name in sdist.getnames() if "lab1_a" in name]
        assert len(labs) == 2 and all(name.endswith("labs/lab1_a.ipynb") for name in labs)


@pytest.mark.parametrize(("route", "language"), [("wheel", "zh"), ("git", "en")])
def test_a_clean_install_elsewhere_runs_a_lesson_and_exports_it(uv, folder, route, language):
    folder.mkdir()
    if route == "wheel":
        run(uv, "build", "--wheel", "--out-dir", folder.parent, cwd=ROOT)
        source = next(folder.parent.glob("*.whl"))
    else:
        require(shutil.which("git") and (ROOT / ".git").exists(), "needs a git checkout")
        source = f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"
    environment = folder / "环境 env"
    run(uv, "venv", "--python", sys.executable, environment, cwd=folder)
    run(uv, "pip", "install", "--python", environment, source, cwd=folder)
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")

    def dtcourse(*arguments):
        program = shutil.which("dtcourse", path=scripts)
        return run(program, *arguments, cwd=folder, env=ascii_environment())

    dtcourse("copy", "课程 copy", "--lang", language, "--solutions")
    copy = folder / "课程 copy"
    assert [path.stem for path in sorted(copy.glob("*.ipynb"))] == lessons()
    shutil.rmtree(copy / "solutions")
    dtcourse("copy", "课程 copy", "--lessons", "1")
    (copy / "01_entropy.ipynb").rename(copy / "第一课 entropy.ipynb")
    passed = {"en": "1 notebook runs", "zh": "1 个笔记本全部运行成功"}[language]
    assert passed in dtcourse("check", "课程 copy")
    dtcourse("export", "网页 site", "--from", "课程 copy")
    assert "<img" in (folder / "网页 site" / "第一课 entropy.html").read_text(encoding="utf-8")


def get(port, path, token=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", path, headers={"Authorization": f"token {token}"} if token else {})
    with closing(connection), connection.getresponse() as response:
        return response.status, response.getheader("Location"), response.read()


def wait_for_details(server, runtime):
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(StopIteration, ValueError, ConnectionError):  # not written, or not listening
            details = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
            get(details["port"], "/api")
            return details
        time.sleep(0.2)
    pytest.fail("JupyterLab did not start.")


def test_start_serves_the_first_lesson_to_the_holder_of_its_token_alone(folder, tmp_path):
    other_kernel = tmp_path / "data" / "kernels" / "python3"
    other_kernel.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (other_kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    (tmp_path / "config").mkdir()
    settings = json.dumps({"ServerApp": {"allow_root": True}})  # CI may run as root
    (tmp_path / "config" / "jupyter_server_config.json").write_text(settings, encoding="utf-8")
    places = {f"JUPYTER_{name.upper()}_DIR": str(tmp_path / name) for name in ("config", "data")}
    environment = ascii_environment(
        **places, JUPYTER_RUNTIME_DIR=str(tmp_path / "runtime"), JUPYTER_PREFER_ENV_PATH="0"
    )
    command = [sys.executable, "-m", "dtlib.command", "start", folder, "--lang", "zh"]
    server = subprocess.Popen([*command, "--no-browser", "--port", "0"], env=environment)
    try:
        details = wait_for_details(server, tmp_path / "runtime")
        port, token, lesson = details["port"], details["token"], f"{lessons()[0]}.ipynb"
        assert urlsplit(details["url"]).hostname in ("localhost", "127.0.0.1")
        assert lesson.startswith("00_")
        assert urlsplit(get(port, "/", token)[1]).path == f"/lab/tree/{lesson}"
        assert get(port, f"/api/contents/{lesson}")[0] == 403
        served = json.loads(get(port, f"/api/contents/{lesson}", token)[2])
        assert served["content"]["metadata"]["course"]["language"] == "zh"
        kernels = json.loads(get(port, "/api/kernelspecs", token)[2])["kernelspecs"]
        assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
    finally:
        server.terminate()
        server.wait(60)
    assert not list((tmp_path / "runtime").glob("jpserver-*.json")), "Jupyter was left running."
