"""Settings for every notebook that the tests run, from whichever folder pytest is run."""

import sys
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from jupyter_client.manager import KernelManager

from dtlib.command.checking import SANITISE


def pytest_configure(config):
    if config.option.nbval_sanitize_with is None:
        config.option.nbval_sanitize_with = str(SANITISE)
    if sys.platform == "linux":
        _connect_kernels_by_socket_files(config)


def _connect_kernels_by_socket_files(config):
    """A kernel's ports are chosen before it binds them, so two that start together can clash."""
    folder, patch, usual = TemporaryDirectory(), pytest.MonkeyPatch(), KernelManager.__init__
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)

    def set_up(manager, *arguments, **options):
        if "connection_file" not in options:
            options |= {"transport": "ipc", "ip": f"{folder.name}/{uuid4().hex[:8]}"}
        usual(manager, *arguments, **options)

    patch.setattr(KernelManager, "__init__", set_up)
