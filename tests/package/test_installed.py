"""`make test-package`: the product as a user installs it, far from this checkout."""

import os
import re
import subprocess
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
