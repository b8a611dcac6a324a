import gzip
import re
import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import servers
from tests.remote import RemoteClub
from tests.servers import eventually
from tests.windows.conftest import WindowsServer, on_windows

pytestmark = pytest.mark.timeout(900)
# It does, when a file appears, what Windows does when the window's cross is clicked.
CLOSABLE = """
import ctypes, os, pathlib, sys, threading, time, wakepy
sys.path.insert(0, os.environ["UNPACKED"])
from konchinka_site.command import main

def close():
    while not pathlib.Path(os.environ["CROSS"]).exists():
        time.sleep(0.1)
    print("Awake by", [str(mode.active_method) for mode in wakepy.global_modes()], flush=True)
    threading.Timer(5, os._exit, [1]).start()
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(1)

threading.Thread(target=close, daemon=True).start()
main()
"""


@pytest.fixture
def server(windows, tmp_path):
    with WindowsServer(windows, tmp_path / "data") as server:
        yield server


def copies_of(server):
    return sorted(server.folder.glob("backups/*"))


def test_it_goes_on_listening_after_phones_reset_their_connections(server):
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert RemoteClub(server).health()["database"] == "ok"
    assert "Traceback" not in server.log.read_text()


def damage(server, club, match):
    """While every thread has the database open."""
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(club.read, 40 * [match]))
    for ending in "", "-wal":
        with (server.folder / f"konchinka.sqlite3{ending}").open("r+b") as file:
            size = len(file.read())
            file.seek(4096)
            file.write(b"\xff" * (size - 4096))

    def is_noticed():
        club.http.post(f"clubs/{club.id}/players", json={"name": "Вера"})
        return club.health().get("code") == "data_lost"

    eventually(is_noticed)


def on_the_page(windows, server):
    browser = servers.client(base_url=server.url, follow_redirects=True, timeout=120)
    page = browser.get(server.page_link).text
    link = re.search(r'href="(/computer/restore/[^"]+)"', page)[1]
    form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "seen": ""}
    assert "Восстановлено" in browser.post(link, data=form).text


def by_the_command(windows, server):
    arguments = on_windows(copies_of(server)[-1]), "--data-dir", on_windows(server.folder)
    assert "Clubs restored: 1" in windows.run(windows.python, "manage.py", "restore", *arguments)


@pytest.mark.parametrize("restore", [on_the_page, by_the_command])
def test_a_database_that_was_damaged_while_serving_is_restored(windows, tmp_path, restore):
    with WindowsServer(windows, tmp_path / "data") as server:
        club = RemoteClub(server)
        match = club.play(club.start(), [3, 2])
        backup = club.http.get(f"clubs/{club.id}/backup").content
        eventually(lambda: copies_of(server))[-1].write_bytes(backup)
        damage(server, club, match)
        restore(windows, server)
        assert len(club.play(match, [5, 0])["deals"]) == 2


def test_it_keeps_the_laptop_awake_and_makes_a_last_copy_as_its_window_closes(windows, tmp_path):
    (tmp_path / "closable.py").write_text(CLOSABLE)
    program = windows.python, on_windows(tmp_path / "closable.py")
    env = {"UNPACKED": on_windows(windows.folder), "CROSS": on_windows(tmp_path / "cross")}
    with WindowsServer(windows, tmp_path / "data", *program, **env) as server:
        club = RemoteClub(server)
        eventually(lambda: copies_of(server))  # the next is not due for a minute
        match = club.start()
        (tmp_path / "cross").touch()
        server.process.wait(30)
    assert "Awake by ['SetThreadExecutionState']" in server.log.read_text()
    assert match["id"].encode() in gzip.decompress(copies_of(server)[-1].read_bytes())
