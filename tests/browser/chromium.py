import os
import shutil

from tests.browser.phone import LAN_NAME

# The headless shell is the same engine, and a third quicker to open a page.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def program():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    # localhost would hide what a browser withholds from a laptop on the Wi-Fi.
    rules = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=program(), args=[rules, "--no-proxy-server"])
