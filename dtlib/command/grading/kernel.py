"""A kernel for one student, in a scratch folder, driven by nbgrader."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

from dtlib.command.grading.watchdog import Watchdog

TRIES = 3  # a kernel fails to start if another program has just taken one of its ports
_QUIET = logging.Logger(__name__, logging.CRITICAL)  # a dead kernel is a note, not a traceback


class Stopped(Exception):
    """The kernel has ended. The text is the limit that it broke, if it broke one."""


class Kernel(Execute):
    watchdog: Watchdog

    def run(self, source: str, seconds: float) -> list[NotebookNode]:
        """The outputs of this code."""
        self.nb.cells = [cell := new_code_cell(source)]
        self.watchdog.deadline = monotonic() + seconds
        try:
            self.preprocess_cell(cell, {}, 0)
        except (DeadKernelError, CellTimeoutError):
            if self.watchdog.cancelled.is_set():
                raise CancelledError from None
            raise Stopped(self.watchdog.broken_limit) from None
        return cell.outputs

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        """Keep only results and errors, however much else is printed or drawn."""
        if msg["msg_type"] in ("status", "execute_result", "error"):
            return super().process_message(msg, cell, cell_index)
        return None


@contextmanager
def fresh_kernel(seed: str, cancelled: Event) -> Iterator[Kernel]:
    for tries_left in reversed(range(TRIES)):
        with ExitStack() as ending:
            try:
                kernel = _start(seed, cancelled, ending)
            except Exception:
                if cancelled.is_set() or not tries_left:
                    raise
                continue
            yield kernel
            return


def _start(seed: str, cancelled: Event, ending: ExitStack) -> Kernel:
    scratch = Path(ending.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    (scratch / "work").mkdir()
    kernel = Kernel(timeout=None, iopub_timeout=60, shutdown_kernel="immediate", log=_QUIET)
    kernel.nb = new_notebook()
    kernel.extra_arguments = ["--IPKernelApp.capture_fd_output=False"]
    kernel.km = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # so it is this very Python
        connection_file=str(scratch / "kernel.json"),
        log=_QUIET,
    )
    ending.callback(lambda: kernel.km and kernel._cleanup_kernel())
    environment = _environment(seed, scratch)
    kernel.start_new_kernel(cwd=scratch / "work", env=environment, stdout=DEVNULL, stderr=DEVNULL)
    kernel.watchdog = Watchdog(kernel.km.provisioner.pid, cancelled)
    kernel.watchdog.start()
    ending.callback(kernel.watchdog.dismiss)
    kernel.start_new_kernel_client()
    return kernel


def _environment(seed: str, scratch: Path) -> dict[str, str]:
    return {
        **os.environ,
        "DTLIB_LAB_SEED": seed,
        "DTLIB_MARKING": "1",
        "IPYTHONDIR": str(scratch / "ipython"),
        "TMPDIR": str(scratch),
        "PYTHONHASHSEED": "0",  # the order of a set, and so a student's tie-break
        "PYTHONUTF8": "1",
        "PIP_NO_INDEX": "1",
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    }
