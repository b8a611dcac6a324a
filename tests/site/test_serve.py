"""`konchinka serve`, as a user starts it."""

import signal
import socket

import pytest

from tests import servers
from tests.remote import RemoteClub
from tests.servers import Server, konchinka


def test_it_prints_the_address_with_a_qr_code(own_server):
    printed = own_server.log.read_text()
    assert f"Wi-Fi: {own_server.url}" in printed
    assert printed.count("█") > 100


def test_matches_and_sessions_outlive_a_restart(own_server):
    club = RemoteClub(own_server)
    match = club.play(club.start(), [3, 2])
    browser = servers.client(base_url=own_server.url)
    browser.get(f"/k/{club.keys['organiser']}")
    own_server.kill()
    own_server.start()
    assert browser.get(f"/api/v1/matches/{match['id']}").json() == match


def test_the_operator_can_print_a_lost_organiser_link(own_server):
    club = RemoteClub(own_server)
    printed = konchinka("links", "пятничный", "--data-dir", own_server.folder).stdout
    assert f"/k/{club.keys['organiser']}" in printed


def test_ctrl_c_stops_it_quietly(tmp_path):
    # A test run started in the background ignores Ctrl+C, and the server would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with Server(tmp_path / "data") as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text()


def test_a_console_that_cannot_show_russian_does_not_crash_it(own_server):
    club = RemoteClub(own_server)
    run = konchinka("links", "--data-dir", own_server.folder, PYTHONIOENCODING="cp437")
    assert f"/k/{club.keys['organiser']}" in run.stdout


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        run = konchinka("serve", "--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert f"Port {port} is busy" in line


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    run = konchinka("serve", "--host", "127.0.0.1", "--data-dir", tmp_path / "file" / "data")
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert "Cannot write to the data folder" in line


def test_help_lists_our_commands_and_not_djangos(tmp_path):
    printed = konchinka("--help", "--data-dir", tmp_path).stdout
    assert ("konchinka restore" in printed, "makemigrations" in printed) == (True, False)


@pytest.mark.parametrize("zone", ["Europe/Moscow", "MSK-3"])
def test_copies_and_the_console_go_by_the_computers_clock(tmp_path, zone):
    script = (
        "import datetime, logging\n"
        "from konchinka_site.laptop.tags import moment\n"
        "print(moment(datetime.datetime(2026, 3, 5, 12, tzinfo=datetime.UTC)))\n"
        "logging.warning('now')"
    )
    run = konchinka("shell", "--no-imports", "-c", script, "--data-dir", tmp_path, TZ=zone)
    assert "2026, 15:00" in run.stdout, run.stderr
    assert "+03:00 WARNING" in run.stderr
