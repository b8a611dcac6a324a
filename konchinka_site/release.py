"""What a phone keeps of this release, and a stamp that changes whenever any of it does."""

from hashlib import sha256
from pathlib import Path

SITE = Path(__file__).parent
STATIC = SITE / "static"
# A wheel carries the templates inside this package; a checkout has them at the top.
TEMPLATES = SITE / "templates" if (SITE / "templates").is_dir() else SITE.parent / "templates"


def stamp() -> str:
    folders = STATIC, TEMPLATES, SITE / "locale" / "ru"
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
