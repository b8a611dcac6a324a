"""`make test-windows`: the launcher, uv and Python for Windows, under wine. It is not Windows."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.servers import ROOT, Server, clean_environment, migrated

UV = Path(os.environ["UV"]).absolute()
# Wine 8 lacks this function, which everything written in Rust calls.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
# Python under wine takes only pipes for its standard streams.
WINE = ["bash", "-c", 'set -o pipefail; echo | wine "$@" 2>&1 | cat', "wine"]


def on_windows(path):
    return f"Z:{path}".replace("/", "\\")


class Windows:
    """A machine with uv's Python, and Konchinka unpacked into a Cyrillic folder."""

    def __init__(self, root):
        self.root, self.folder = root, root / "Загрузки"
        self.env = {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(root / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winebrowser.exe=",
            "UV_PYTHON_INSTALL_DIR": on_windows(root / "pythons"),
            "WAKEPY_FAKE_SUCCESS": "0",
        }

    def install(self):
        self.prepare("wine", "winecfg", "-v", "win10")
        dll = self.root / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        compiler = "x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32"
        self.prepare(*compiler, "-o", dll, text=PROCESS_PRNG)
        # conda-forge's build stands in for the one that uv would download.
        python = self.root / "pythons/cpython-3.11.0-windows-x86_64-none"
        create = "micromamba", "create", "--yes", "--platform", "win-64", "-c", "conda-forge"
        self.prepare(*create, "--prefix", python, "python=3.11")
        for name in self.prepare("git", "-C", ROOT, "ls-files").splitlines():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / name)
        platform = "--python-platform", "x86_64-pc-windows-msvc"
        self.prepare(UV, "pip", "install", *platform, "--target", self.folder / ".uv", "uv")
        assert "--demo" in self.launch("--help")

    def prepare(self, *command, text=""):
        env = clean_environment(**self.env, CONDA_OVERRIDE_WIN="10")
        done = subprocess.run(
            command, env=env, cwd=self.root, input=text, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def run(self, *command, **env):
        env = clean_environment(**self.env | env)
        done = subprocess.run([*WINE, *command], env=env, capture_output=True, cwd=self.folder)
        return done.stdout.decode(errors="replace")

    def launch(self, *arguments, **env):
        return self.run("cmd", "/c", "Konchinka-Windows.bat", *arguments, **env)

    @property
    def python(self):
        return self.folder / ".uv/env/Scripts/python.exe"

    def switch_off(self):
        """Ends the programs of this wine prefix alone."""
        subprocess.run(["wineserver", "--kill"], env=clean_environment(**self.env))


class WindowsServer(Server):
    def __init__(self, windows, folder, *program, **env):
        self.windows = windows
        program = program or (windows.python, on_windows(windows.folder / "manage.py"))
        env = windows.env | {"PYTHONUTF8": "1"} | env
        super().__init__(migrated(folder), program=[*WINE, *program], **env)
        self.command[-1] = on_windows(folder)

    def kill(self):
        self.windows.switch_off()
        self.process.wait()


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    machine = Windows(tmp_path_factory.mktemp("windows"))
    try:
        machine.install()
        yield machine
    finally:
        machine.switch_off()
