"""What a phone needs to install the app, from a server or from the pocket site."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from konchinka_site import bundle, release

SUBJECTS = "common", "icons", "matches", "referee", "site", "carrying", "posters", "evening"


def files() -> list[str]:
    """The static files of the pages that work with no server."""
    found = (path for name in SUBJECTS for path in (release.STATIC / name).rglob("*.*"))
    asked_for = (path for path in found if path.suffix != ".ts" and path.parent != bundle.STYLES)
    return sorted(path.relative_to(release.STATIC).as_posix() for path in asked_for)


def manifest(start: str, url_of: Callable[[str], str]) -> dict[str, Any]:
    return {
        "name": _("Konchinka"),
        "start_url": start,
        "display": "standalone",
        "background_color": "#faf8f0",
        "theme_color": "#14532d",
        "icons": [
            {
                "src": url_of(f"icons/{size}.png"),
                "sizes": f"{size}x{size}",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }
