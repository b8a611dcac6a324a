"""The score sheet as a static site: the server's own templates and files, with relative links."""

import json
from itertools import permutations
from pathlib import Path
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from konchinka_site import bundle, installing, release, views
from scoring.matches.pages import shell
from scoring.referee import pages as referee

PAGES = {"ru": ("index.html", "rules.html"), "en": ("en.html", "rules.en.html")}


def write(folder: Path) -> None:
    as_they_are = [name for name in installing.files() if not name.endswith(".js")]
    files = {_relative(name): (release.STATIC / name).read_bytes() for name in as_they_are}
    files["sheet.js"] = bundle.sheet_script().encode()
    files["referee.js"] = bundle.join(release.STATIC, "referee/referee.js").encode()
    files["styles.css"] = bundle.styles().encode()
    for language, other in permutations(PAGES):
        with translation.override(language):
            files |= _in_language(language, other)
    worker = {
        "cache_name": settings.RELEASE,
        "files": " ".join(["./", *files]),
        "has_server": False,
    }
    files["worker.js"] = render_to_string("site/worker.js", worker).encode()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _in_language(language: str, other: str) -> dict[str, bytes]:
    request = HttpRequest()
    request.method = "GET"
    files = {
        f"{language}.js": cast(HttpResponse, views.translations(request)).content,
        f"{language}.webmanifest": json.dumps(installing.manifest("./", _relative)).encode(),
    }
    drawn = (shell.TEMPLATE, shell.context()), (referee.TEMPLATE, referee.CONTEXT)
    for name, translated, (template, context) in zip(
        PAGES[language], PAGES[other], drawn, strict=True
    ):
        pocket = {"home": PAGES[language][0], "translated": translated, "other": other}
        page = render_to_string(
            template, {**context, "pocket": pocket, "LANGUAGE_CODE": language, "new_clubs": True}
        )
        files[name] = page.replace(f'="{settings.STATIC_URL}', f'="{_relative("")}').encode()
    return files


def _relative(name: str) -> str:
    return f"{settings.STATIC_URL[1:]}{name}"
