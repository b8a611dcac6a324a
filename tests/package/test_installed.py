"""`make test-package`: the product as a user installs it, far from this checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import servers
from tests.remote import RemoteClub
from tests.servers import ROOT, Server

UV = Path(os.environ["UV"]).absolute()


def uv(*arguments, cwd):
    subprocess.run([UV, "--quiet", *arguments], cwd=cwd, check=True)


def wheel(folder):
    uv("build", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_serves_a_match_with_its_templates_static_files_and_russian(
    tmp_path, source, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    uv("venv", "installed", cwd=tmp_path)
    uv("pip", "install", "--python", "installed", source(tmp_path), cwd=tmp_path)
    with Server(tmp_path / "data", program=[tmp_path / "installed/bin/konchinka"]) as server:
        club = RemoteClub(server)
        match = club.play(club.start(), *3 * [[5, 0]])
        assert match["payouts"][0]["amount"] == "150.00"
        browser = servers.client(base_url=server.url, follow_redirects=True)
        browser.get(f"/k/{club.keys['member']}")
        assert "Все записи и правки" in browser.get(f"/matches/{match['id']}/history").text
        files = re.findall(r'(?:src|href)="(/[^"]+)"', browser.get(f"/matches/{match['id']}").text)
        assert len(files) > 5
        assert {browser.get(file).status_code for file in files} == {200}
        assert "\\u0441\\u043e\\u0445\\u0440" in browser.get("/translations.js").text  # сохр(анено)


def test_the_launcher_gets_uv_and_starts_the_app_without_the_development_packages(tmp_path):
    """The macOS one, which is plain sh. A stand-in for curl hands it this checkout's uv."""
    unpacked, tools = tmp_path / "Загрузки (1)", tmp_path / "tools"
    subprocess.run(["git", "clone", "--quiet", ROOT, unpacked], check=True)
    tools.mkdir()
    installer = f'mkdir -p "$UV_UNMANAGED_INSTALL" && cp {UV} "$UV_UNMANAGED_INSTALL"'
    (tools / "curl").write_text(f"#!/bin/sh\necho '{installer}'\n")
    (tools / "curl").chmod(0o755)
    env = {"PATH": f"{tools}:/usr/bin:/bin", "UV_PYTHON": str(Path(sys.executable).resolve())}
    server = Server(tmp_path / "data", BROWSER="echo opened %s", **env)
    server.command = [unpacked / "Konchinka-macOS.command", *server.command[3:]]
    with server, servers.client(base_url=server.url) as browser:
        again = subprocess.run(server.command, env=server.env, capture_output=True, text=True)
        assert "already running" in again.stdout
        browser.get(re.search(r"opened (\S+)", again.stdout)[1])
        browser.get("/computer/stop")
        browser.post("/computer/stop", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert server.process.wait(30) == 0
    assert (
        list(unpacked.glob(".venv/bin/konchinka")) != list(unpacked.glob(".venv/bin/pytest")) == []
    )
