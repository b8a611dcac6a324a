"""One run of `serve` on a data folder. A second start finds it by `running.json` there."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django_stubs_ext import StrOrPromise

from konchinka_site.laptop import network


@dataclass
class Run:
    host: str
    port: int
    secret: str = field(default_factory=secrets.token_hex)
    used_links: set[str] = field(default_factory=set)
    phones: set[str] = field(default_factory=set)
    warning: StrOrPromise | None = None

    @classmethod
    def found(cls) -> "Run | None":
        with suppress(OSError, ValueError):
            host, port, secret = json.loads(_file("running.json").read_text())
            return cls(host=host, port=port, secret=secret)
        return None

    def announce(self) -> None:
        file = _file("running.json")
        file.touch(mode=0o600)
        file.write_text(json.dumps([self.host, self.port, self.secret]))

    @staticmethod
    def forget() -> None:
        _file("running.json").unlink(missing_ok=True)

    @property
    def own_url(self) -> str:
        is_everywhere = self.host in {network.EVERYWHERE, "::"}
        return network.url("localhost" if is_everywhere else self.host, self.port)

    def new_link(self) -> str:
        """To this computer's page. Only someone who can read the data folder can make one."""
        return f"{self.own_url}/computer/open/{self._signer.sign(secrets.token_hex(4))}"

    def accepts(self, token: str) -> bool:
        """Once."""
        with suppress(BadSignature):
            if (nonce := self._signer.unsign(token)) not in self.used_links:
                self.used_links.add(nonce)
                return True
        return False

    @property
    def owner_token(self) -> str:
        """What a browser that came by such a link then holds, until this run ends."""
        return self._signer.signature("pass")

    @property
    def _signer(self) -> Signer:
        return Signer(key=self.secret, sep=".")

    def addresses(self) -> list[str]:
        """The one for the QR code first: whichever its owner chose, while the machine has it."""
        found = network.addresses(self.host, self.port)
        file = _file("address")
        chosen = file.read_text() if file.exists() else ""
        return sorted(found, key=lambda each: each != chosen)

    def choose(self, address: str) -> None:
        if address in self.addresses():
            _file("address").write_text(address)


def _file(name: str) -> Path:
    return Path(settings.DATA_DIR) / name


current: Run | None = None
"""None unless this process serves an embedded database, with no public address."""
