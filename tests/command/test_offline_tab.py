"""The tab in which exports are tried must notice what goes wrong, in each browser."""

import socket

import pytest

pytestmark = pytest.mark.full


def test_it_records_errors_absent_files_and_requests_and_lets_none_out(tab, tmp_path):
    page, faults = tab
    with socket.create_server(("127.0.0.1", 0)) as server:
        outside = f"http://127.0.0.1:{server.getsockname()[1]}/outside"
        script = f'fetch("{outside}").catch(() => (document.title = "refused")); unheard_of()'
        path = tmp_path / "a.html"
        path.write_text(f'<img src="absent.png"><script>{script}</script>', encoding="utf-8")
        page.goto(path.as_uri())
        page.wait_for_function("document.title === 'refused'")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    for fault in (outside, "absent.png", "unheard_of"):
        assert any(fault in said for said in faults), faults
