from konchinka_site.settings import *  # noqa: F403
from konchinka_site.settings import DATABASES

SECRET_KEY = "only for tests"
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files
if DATABASES["default"]["ENGINE"] == "konchinka_site.database":
    # pytest-django knows SQLite only by Django's own engine, and would name a file after ours.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}
