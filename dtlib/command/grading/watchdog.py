"""Hold a kernel to its time and memory from outside, and end whatever it leaves running."""

import os
import signal
import sys
from contextlib import suppress
from math import inf
from threading import Event, Thread
from time import monotonic

import psutil

MOST_MEMORY = 2 * 10**9  # bytes, for the kernel and its children together


class Watchdog(Thread):
    def __init__(self, process_id: int, cancelled: Event) -> None:
        super().__init__(daemon=True)
        self.kernel, self.cancelled = psutil.Process(process_id), cancelled
        self.family = {self.kernel}
        self.deadline = inf
        self.dismissed = Event()
        self.broken_limit = ""  # "time" or "memory"

    def run(self) -> None:
        while not self.dismissed.wait(0.2) and not self.cancelled.is_set():
            if self._memory() > MOST_MEMORY:
                self.broken_limit = "memory"
                break
            if monotonic() > self.deadline:
                self.broken_limit = "time"
                break
        self._end_family()

    def dismiss(self) -> None:
        self.dismissed.set()
        self.join()

    def _memory(self) -> int:
        self._find_children()
        total = 0
        for process in self.family:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def _find_children(self) -> None:
        """Once found, a child is remembered, even if its parent ends first."""
        with suppress(psutil.Error):
            self.family.update(self.kernel.children(recursive=True))
        self.family = {process for process in self.family if process.is_running()}

    def _end_family(self) -> None:
        self._find_children()
        if sys.platform != "win32":
            with suppress(OSError):  # Jupyter makes each kernel the leader of a new group
                os.killpg(self.kernel.pid, signal.SIGKILL)
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()
