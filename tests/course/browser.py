"""Real JupyterLab and real browsers, for tests of what a student sees.

Import the fixtures that a test module needs, with those that they depend on:
`from tests.course.browser import browser, lab, page  # noqa: F401`.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest

from tests.tools import require

PATIENCE = 180  # seconds to wait for anything, which only a failure uses up

_QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_QUIET_FIREFOX = {
    "network.dns.disabled": True,  # so that no service which is left on can reach its host
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "security.fileuri.strict_origin_policy": True,  # as a reader has it: Playwright turns it off
}
_BROWSERS = {
    "chromium": ("chromium", {"args": _QUIET_CHROMIUM}),
    # This channel drives an ordinary Firefox, through WebDriver BiDi.
    "firefox": ("firefox-esr", {"channel": "moz-firefox", "firefox_user_prefs": _QUIET_FIREFOX}),
}
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells out of sight too
}
_CONFIG = {
    "ServerApp": {"ip": "127.0.0.1", "port": 0, "allow_root": True, "open_browser": False},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}
_NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


def expect(subject):
    """Playwright's, imported on use: a student's installation has to collect these tests."""
    from playwright.sync_api import expect

    return expect(subject)


@contextmanager
def launched(name):
    """Debian's "chromium" or "firefox", headless and making no requests of its own."""
    package, options = _BROWSERS[name]
    program = require(shutil.which(package), f"needs a browser: apt-get install {package}")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        running = getattr(playwright, name).launch(executable_path=program, **options)
        yield running
        running.close()


@pytest.fixture(scope="module")
def browser():
    with launched("chromium") as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A new tab, whose requests reach nothing but this machine."""
    context = browser.new_context(viewport={"width": 1300, "height": 1100})
    context.set_default_timeout(PATIENCE * 1000)
    context.route(
        lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), lambda route: route.abort()
    )
    yield context.new_page()
    context.close()


@dataclass
class Lab:
    url: str
    token: str
    folder: Path
    process: subprocess.Popen

    def open(self, page, notebook):
        """Open a copy of a notebook, untrusted as after a fresh clone, and wait for its kernel."""
        name = secrets.token_hex(4)
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        self.visit(page, f"{name}.ipynb")

    def visit(self, page, name):
        """Open a notebook of the folder in a new workspace, and wait for its kernel."""
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        kernel = f"{_NOTEBOOK}?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        page.evaluate(f"{kernel}.info.then(() => {{}})")
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run_all(self, page):
        """Run every cell, and wait until the last has finished."""
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")

    def printed(self, page, code):
        """What this code prints in the notebook's kernel."""
        script = f"""async code => {{
            const run = {_NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
            let text = "";
            run.onIOPub = message => {{ text += message.content.text ?? "" }};
            await run.done;
            return text;
        }}"""
        return page.evaluate(script, code)

    def save(self, page):
        page.evaluate(f"{_NOTEBOOK}.context.save()")

    def is_trusted(self, page):
        return page.evaluate(
            f"[...{_NOTEBOOK}.model.cells].every(cell => cell.type !== 'code' || cell.trusted)"
        )


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Plain JupyterLab, for a whole module."""
    with serving(tmp_path_factory.mktemp("lab")) as running:
        yield running


@contextmanager
def serving(home, command=("jupyterlab",)):
    """A module that serves `home/notebooks` on a free port of 127.0.0.1, as a user of its own."""
    folder, token = home / "notebooks", secrets.token_hex(16)
    folder.mkdir(parents=True, exist_ok=True)
    environment = os.environ | _own_folders(home) | {"JUPYTER_TOKEN": token}
    (home / "config").mkdir(exist_ok=True)
    (home / "config" / "jupyter_config.json").write_text(json.dumps(_CONFIG), encoding="utf-8")
    with open(home / "log", "wb") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", *command, folder], env=environment, stdout=log, stderr=log
        )
    try:
        yield Lab(_address(server, home), token, folder, server)
    finally:
        server.terminate()  # which shuts its kernels down too
        try:
            server.wait(60)
        except subprocess.TimeoutExpired:
            server.kill()


def _own_folders(home):
    for name, settings in _SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    return {variable: str(home / name) for variable, name in folders.items()}


def _address(server, home):
    """Where the server says that it is listening."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for path in (home / "runtime").glob("jpserver-*.json"):
            if (text := path.read_text(encoding="utf-8")).rstrip().endswith("}"):
                return json.loads(text)["url"]
        time.sleep(0.2)
    pytest.fail("JupyterLab did not start:\n" + (home / "log").read_text(encoding="utf-8"))
