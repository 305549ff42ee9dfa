"""Kernels that do not start, do not stop, or are interrupted."""

import signal
import socket
import subprocess
import sys
import time
from threading import Event

import psutil
import pytest

from dtlib.command.arguments import main
from tests.command.grading.handing_in import Lab, lost, marks, require_nbgrader

pytestmark = pytest.mark.full


@pytest.fixture(autouse=True)
def extra():
    require_nbgrader()


def test_a_kernel_whose_port_is_taken_is_started_again(monkeypatch):
    from dtlib.command.grading import kernel

    with socket.create_server(("127.0.0.1", 0)) as taken:
        clashes, manager = (
            [{"shell_port": taken.getsockname()[1], "cache_ports": False}, {}],
            kernel.AsyncKernelManager,
        )
        monkeypatch.setattr(
            kernel, "AsyncKernelManager", lambda **options: manager(**options, **clashes.pop(0))
        )
        with kernel.fresh_kernel("", Event()) as started:
            assert started.run("6 * 7", 60)[0].data["text/plain"] == "42"
    assert not clashes


def test_a_failure_of_the_marking_itself_is_no_score_of_0(folder, monkeypatch):
    def refuse(*_arguments):
        raise OSError("no room")

    monkeypatch.setattr("dtlib.command.grading.kernel._start", refuse)
    Lab().save(folder / "a.ipynb")
    assert main(["grade", str(folder)]) == 1
    row = marks(folder / "grades.csv")["a"]
    assert row["score"] == row["step 1.1"] == "" and "no room" in row["note"]


def test_a_step_that_python_cannot_interrupt_costs_only_itself(folder, monkeypatch):
    monkeypatch.setattr("dtlib.command.grading.marking.STEP_SECONDS", 8)
    endless = "def bits(counts):\n    import itertools\n    return max(itertools.repeat(0))"
    Lab().answer("bits", endless).save(folder / "a.ipynb")
    main(["grade", str(folder)])
    row = marks(folder / "grades.csv")["a"]
    assert lost(row) == {"1.2": 2} and row["note"] == "Step 1.2 ran out of time."


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal to send to one process")
def test_ctrl_c_ends_the_kernels_and_writes_nothing(folder, tmp_path):
    sign = tmp_path / "running"
    stuck = f"import os, pathlib\npathlib.Path({str(sign)!r}).write_text(str(os.getpid()))\n"
    Lab().add(stuck + "while True: pass", before="def bits(").save(folder / "a.ipynb")
    heeding = "import signal as s; s.signal(s.SIGINT, s.default_int_handler)"  # even under nohup
    running = "import runpy; runpy.run_module('dtlib.command', run_name='__main__')"
    command = [sys.executable, "-c", f"{heeding}; {running}", "grade", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as marking:
        while marking.poll() is None and not (sign.exists() and sign.read_text()):
            time.sleep(0.1)
        marking.send_signal(signal.SIGINT)
        assert marking.communicate(timeout=60)[1] == "Marking was stopped before it was finished.\n"
    assert marking.returncode == 130 and not psutil.pid_exists(int(sign.read_text()))
    assert [path.name for path in folder.iterdir()] == ["a.ipynb"]
