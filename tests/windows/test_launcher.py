import pytest

from tests import servers
from tests.remote import RemoteClub
from tests.windows.conftest import WindowsServer, on_windows

pytestmark = pytest.mark.timeout(900)


def test_it_serves_a_match_from_a_cyrillic_folder_that_has_moved_with_no_internet(
    windows, tmp_path
):
    offline = {"UV_OFFLINE": "1", "UV_CACHE_DIR": on_windows(tmp_path / "empty")}
    moved = windows.folder.rename(windows.root / "Кончинка")
    launcher = "cmd", "/c", on_windows(moved / "Konchinka-Windows.bat")
    try:
        server = WindowsServer(windows, tmp_path / "data", *launcher, **offline)
        server.command.remove("serve")  # the launcher says that itself
        with server:
            club = RemoteClub(server)
            match = club.play(club.start(), *3 * [[5, 0]])
            assert match["payouts"][0]["amount"] == "150.00"
            browser = servers.client(base_url=server.url, follow_redirects=True, timeout=30)
            browser.get(server.page_link)
            assert "Выключить" in browser.get("/computer").text
    finally:
        moved.rename(windows.folder)


def test_it_has_uvs_own_python_and_no_hard_links_for_onedrive_to_refuse(windows):
    environment = windows.folder / ".uv/env"
    assert on_windows(windows.root / "pythons") in (environment / "pyvenv.cfg").read_text()
    assert (environment / "Lib/site-packages/django/__init__.py").stat().st_nlink == 1


def test_a_crash_with_a_negative_exit_code_leaves_the_window_open_and_says_so(windows):
    program = windows.folder / "manage.py"
    original = program.read_bytes()
    program.write_text("import os; os._exit(-1073741819)")  # an access violation
    try:
        said = windows.launch()
    finally:
        program.write_bytes(original)
    assert "has stopped with an error" in said
    assert "Press any key" in said
