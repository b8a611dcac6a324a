"""Links that carry a key, and their QR codes."""

from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr(self) -> SafeString:
        code = segno.make_qr(self.url, error="m")
        return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def link_to(request: HttpRequest, secret: str, page: str = "") -> Link:
    path = reverse("link", args=[secret]) + (f"?{urlencode({'next': page})}" if page else "")
    return Link(public_url(request) + path)


def public_url(request: HttpRequest) -> str:
    url = request.build_absolute_uri("/").removesuffix("/")
    # The organiser's laptop calls itself localhost, which is no use to a phone.
    if settings.PUBLIC_URL and urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}:
        return str(settings.PUBLIC_URL)
    return url
