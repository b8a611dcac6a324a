from konchinka_site.settings import *  # noqa: F403
from konchinka_site.settings import DATABASES

SECRET_KEY = "only for tests"
KEEPS_COPIES = False  # the tests of copies turn it on, each in a folder of its own
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files
if DATABASES["default"]["ENGINE"] == "konchinka_site.database":
    # pytest-django knows SQLite only by Django's own engine, and would name a file after ours.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}
