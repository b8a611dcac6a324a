from konchinka_site.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files
