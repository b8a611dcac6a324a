import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.phone import LAN_NAME
from tests.factories import ANNA, BORIS
from tests.remote import RemoteClub

pytestmark = pytest.mark.other_browsers
REDRAWN = [
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
]


class Phone:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin
        self.wait = WebDriverWait(driver, 45, poll_frequency=0.1, ignored_exceptions=REDRAWN)

    def open(self, path):
        self.driver.get(self.origin + path)
        self.driver.add_cookie({"name": "django_language", "value": "ru", "path": "/"})
        self.reload()

    def reload(self):
        """Not the driver's own, which in Firefox goes round the service worker."""
        self.driver.execute_script("window.isOld = true; location.reload()")
        self.until("!window.isOld && document.readyState === 'complete'")

    def until(self, script):
        self.wait.until(lambda driver: driver.execute_script(f"return {script}"), script)

    def find(self, selector, text=""):
        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if text in each.text and each.is_displayed()), None)

        return self.wait.until(shown, f"no {selector} with {text!r}")

    def tap(self, selector, text=""):
        def is_tapped(driver):
            element = self.find(selector, text)
            if not element.is_enabled():
                return False
            element.click()
            return True

        self.wait.until(is_tapped, f"{selector} cannot be tapped")

    def call(self, score, totals):
        self.tap(".called button", score)
        self.tap(".record")
        shown = "[...document.querySelectorAll('.now b')].map((total) => total.textContent)"
        self.until(f"{shown}.join('–') === '{totals}'")

    def style(self, selector, name, pseudo=None):
        script = "return getComputedStyle(arguments[0], arguments[1])[arguments[2]]"
        return self.driver.execute_script(script, self.find(selector), pseudo, name)


@pytest.mark.parametrize("host", [LAN_NAME, "127.0.0.1"], ids=["plain http", "as over https"])
def test_a_whole_match_is_played_through_an_outage(driver, own_server, host):
    club, phone = RemoteClub(own_server), Phone(driver, f"http://{host}:{own_server.port}")
    phone.open(f"/k/{club.keys['member']}?next=/")
    is_secure = driver.execute_script("return isSecureContext")
    assert is_secure == (host != LAN_NAME)
    phone.find("#typed").send_keys(ANNA + Keys.ENTER)
    phone.find("#typed").send_keys(BORIS + Keys.ENTER)
    phone.find("[name=stake]").send_keys("10")
    phone.tap("button", "Начать партию")
    phone.call("4–1", totals="4–1")
    phone.find(".status", "сохранено")
    assert "inset" in phone.style(".tools [aria-current=true]", "boxShadow")
    if is_secure:
        phone.until("Boolean(navigator.serviceWorker.controller)")

    own_server.kill()
    phone.call("5–0", totals="9–1")
    if is_secure:
        phone.reload()
    phone.call("3–2", totals="12–3")
    phone.find(".status", "2 сдачи")

    own_server.start()
    phone.find(".status", "сохранено")
    phone.call("4–1", totals="16–4")
    phone.find("body", "110")
    phone.find(".status", "сохранено")
    (match,) = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert club.points(match) == [[4, 1], [5, 0], [3, 2], [4, 1]]
    assert [payout["amount"] for payout in match["payouts"]] == ["110.00"]

    driver.get(f"{phone.origin}/rules")
    tick = ".options [aria-current]"
    assert phone.style(tick, "borderRightWidth", "::before") == "3px"
