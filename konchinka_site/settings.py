"""With no environment this is a laptop on a club's Wi-Fi. docs/hosting.md lists the variables."""

import os
import re
import warnings
from contextlib import suppress
from datetime import datetime, tzinfo
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone

from konchinka_site import data_folder, release

django_stubs_ext.monkeypatch()
env = environ.Env()
YEAR = 365 * 24 * 60 * 60


def _as_browsers_send_it(url: str) -> str:
    """In lower case, with no default port, and with a name such as клуб.рф in Punycode."""
    with suppress(UnicodeError):
        if found := re.fullmatch(r"https://([\w.-]+|\[[\da-f:]+\])(:\d+)?", url.lower()):
            name = found[1].encode("idna").decode()
            return f"https://{name}{found[2] or ''}".removesuffix(":443")
    raise ImproperlyConfigured(
        "KONCHINKA_URL: нужен адрес вида / must look like https://cards.example.org"
    )


def _computer_zone() -> tzinfo | None:
    """A zone that has no name, such as TZ=MSK-3, goes by its present offset."""
    with suppress(LookupError, ValueError, OSError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a container often has no zone, and UTC is right for it
        return get_localzone()
    return datetime.now().astimezone().tzinfo


DATA_DIR = data_folder.path()
SECRET_KEY = env.str("SECRET_KEY", "")
DEBUG = False
DEMO = env.bool("KONCHINKA_DEMO", False)  # set by `serve --demo`
KEEPS_COPIES = not DEMO
NEW_CLUBS = env.bool("KONCHINKA_NEW_CLUBS", True)

# Where phones find us. With none given, `serve` fills in the laptop's address.
PUBLIC_URL = env.str("KONCHINKA_URL", "").rstrip("/")
ALLOWED_HOSTS = ["*"]  # a laptop's address changes with every network that it joins
PROXIES = 0
HOSTED = bool(PUBLIC_URL)
if HOSTED:
    PUBLIC_URL = _as_browsers_send_it(PUBLIC_URL)
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1"]
    PROXIES = env.int("KONCHINKA_PROXIES", 1)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = "HTTP_X_FORWARDED_PROTO", "https"
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = YEAR
    # HSTS for subdomains, and preloading, bind a whole domain for years: that is its owner's call.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

ROOT_URLCONF = "konchinka_site.urls"
APPEND_SLASH = False

INSTALLED_APPS = [
    "konchinka_site",
    "scoring",
    "tournaments",
    "django.forms",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "konchinka_site.middleware.labelled_answers",
    "django.middleware.security.SecurityMiddleware",
    "konchinka_site.middleware.TextGZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "konchinka_site.middleware.private_answers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "konchinka_site.middleware.as_the_front_saw_it",
    "konchinka_site.laptop.owner.guard",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "konchinka_site.errors.ProblemMiddleware",
]
if DEMO:
    MIDDLEWARE.append("konchinka_site.demo.welcome")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [release.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "konchinka_site.club.tags",
                "konchinka_site.laptop.tags",
                "scoring.clubs.tags",
                "scoring.common.tags",
                "scoring.ledger.tags",
                "scoring.matches.tags",
                "scoring.players.tags",
                "scoring.referee.tags",
                "scoring.results.tags",
                "tournaments.board.tags",
                "tournaments.events.tags",
                "tournaments.seasons.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
                "konchinka_site.views.site_context",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "konchinka.sqlite3"}
    }
ON_SQLITE = DATABASES["default"]["ENGINE"].endswith("sqlite3")
ON_A_LAPTOP = ON_SQLITE and not HOSTED
if ON_SQLITE:
    # Writers queue instead of failing, and a commit has reached the disk, on macOS too.
    DATABASES["default"]["ENGINE"] = "konchinka_site.database"
    DATABASES["default"]["CONN_MAX_AGE"] = 600
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    # The web processes share these. PostgreSQL allows 100, and workers and commands need some.
    connections = env.int("KONCHINKA_CONNECTIONS", 80) // env.int("WEB_CONCURRENCY", 2)
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": max(2, min(connections, 15)),  # `serving` has no more threads than that
        "timeout": 3,
        "reconnect_timeout": 3,  # or its pauses go on doubling, and outlast the outage
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Throttles. In the database, every process shares them.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "throttles",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

# The queue is only a wake-up: the database says what is stale, and a sweep finds what was lost.
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "memory://here"
EMBEDDED_WORKER = CELERY_BROKER_URL.startswith("memory:")
if EMBEDDED_WORKER and os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
    raise ImproperlyConfigured(
        "Задайте CELERY_BROKER_URL и запустите konchinka worker, иначе таблицы не обновятся / "
        "Set CELERY_BROKER_URL and run konchinka worker, or standings would never update"
    )
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05}
    if EMBEDDED_WORKER
    else {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# A session is only the keys that a browser holds, and they are checked on every request.
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_NAME = "konchinka-demo" if DEMO else "konchinka"  # a demo keeps off real keys
SESSION_COOKIE_AGE = YEAR
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "konchinka_site.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024

LANGUAGE_CODE = "ru"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LANGUAGE_COOKIE_AGE = YEAR
LOCALE_PATHS = [release.SITE / "locale"]
TIME_ZONE = "UTC"
COMPUTER_ZONE = _computer_zone()  # read now: once settings have loaded, Django sets TZ to UTC

# The stamp in the address lets phones keep the files for good, and never mix two releases.
RELEASE = release.stamp()
STATIC_URL = f"/static/{RELEASE}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "."

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "scoring.common.openapi.Schema",
    "EXCEPTION_HANDLER": "scoring.common.api.exception_handler",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
    "NUM_PROXIES": PROXIES,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Konchinka",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"keyless": {"()": "konchinka_site.logs.KeylessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "keyless"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # a refused request is not news
        "uvicorn.error": {"level": "ERROR"},
    },
}
