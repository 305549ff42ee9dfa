"""A tab with no network, in Chromium and in Firefox, for tests of exported files.

A test in `tests/command` that asks for `tab` runs once in each, and `-k firefox` picks one.
Firefox's driver cannot touch, emulate print or turn scripts off: see `only_in_chromium`.
"""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.course.browser import PATIENCE, launched

SCREEN = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}

#: Marks a test that needs what only Chromium's driver can do.
only_in_chromium = pytest.mark.parametrize("engine", ["chromium"], indirect=True)

# Firefox does not tell its driver of a file that is absent.
_REPORT = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Refused by the Content Security Policy: ${event.blockedURI}`));
addEventListener("error", ({ target }) => {
  if (target !== window) console.error(`Not loaded: ${target.src || target.href}`);
}, true);
"""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def engine(request):
    """Each browser in turn."""
    with launched(request.param) as running:
        yield running


@pytest.fixture
def tab(engine):
    """A page, and a list that gathers its errors and its requests for anything but a file."""
    with opened(engine) as page_and_faults:
        yield page_and_faults


@contextmanager
def opened(engine, **options):
    """What `tab` gives, with other options of Playwright's `new_context`, such as `has_touch`."""
    context = engine.new_context(**{"viewport": SCREEN, "offline": True} | options)
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(_REPORT)
    page, faults = context.new_page(), []

    def record(request):
        if urlsplit(request.url).scheme not in ("file", "data"):
            faults.append(request.url)

    context.on("request", record)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    try:
        yield page, faults
    finally:
        context.close()
