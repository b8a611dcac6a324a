"""`make test-package`: the product as a user installs it, far from this checkout."""

import os
import platform
import re
import shutil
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


def test_the_launchers_python_is_the_one_that_is_tested_and_has_a_wheel_for_everything(tmp_path):
    oldest = re.search(r'requires-python = ">=(.+)"', (ROOT / "pyproject.toml").read_text())[1]
    assert f"UV_PYTHON={oldest} " in (ROOT / "Konchinka-macOS.command").read_text()
    assert f"=cpython-{oldest}-windows-x86_64-" in (ROOT / "Konchinka-Windows.bat").read_text()
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "-o", tmp_path / "all.txt", cwd=ROOT)
    for system in "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin":
        target = "--python-platform", system, "--python-version", oldest, "--target", "unused"
        uv("pip", "install", "--dry-run", "--no-build", *target, "-r", "all.txt", cwd=tmp_path)


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="it lends the launcher its own Python")
def test_the_launcher_gets_uv_starts_the_app_and_again_when_moved_and_offline(tmp_path):
    """The macOS one, which is plain sh. This checkout's uv and Python stand in for downloads."""
    unpacked, tools = tmp_path / "Загрузки (1)", tmp_path / "tools"
    subprocess.run(["git", "clone", "--quiet", ROOT, unpacked], check=True)
    tools.mkdir()
    installer = f'mkdir -p "$UV_UNMANAGED_INSTALL" && cp {UV} "$UV_UNMANAGED_INSTALL"'
    (tools / "curl").write_text(f"#!/bin/sh\necho '{installer}'\n")
    (tools / "curl").chmod(0o755)
    managed = tools / f"cpython-{platform.python_version()}-linux-{platform.machine()}-gnu"
    (managed / "bin").mkdir(parents=True)
    shutil.copy(Path(sys.executable).resolve(), managed / "bin/python3.11")
    (managed / "lib").symlink_to(Path(sys.base_prefix) / "lib")
    env = {"PATH": f"{tools}:/usr/bin:/bin", "UV_PYTHON_INSTALL_DIR": str(tools)}
    server = Server(tmp_path / "data", BROWSER="echo opened %s", **env)
    server.command = [unpacked / "Konchinka-macOS.command", *server.command[3:]]
    use_and_switch_off(server)
    libraries = unpacked / ".uv/env/lib/python3.11/site-packages"
    assert [(libraries / name).exists() for name in ("django", "pytest")] == [True, False]

    moved = unpacked.rename(tmp_path / "Клуб")
    server.command[0] = moved / "Konchinka-macOS.command"
    server.env |= {"UV_OFFLINE": "1", "UV_CACHE_DIR": str(tmp_path / "empty")}
    use_and_switch_off(server)


def use_and_switch_off(server):
    with server, servers.client(base_url=server.url) as browser:
        again = subprocess.run(server.command, env=server.env, capture_output=True, text=True)
        assert "already running" in again.stdout
        browser.get(re.search(r"opened (\S+)", again.stdout)[1])
        assert "Выключить" in browser.get("/computer/stop").text
        browser.post("/computer/stop", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert server.process.wait(30) == 0
