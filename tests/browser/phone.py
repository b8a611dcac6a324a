"""A player's phone: what they tap, and what they see."""

import re
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAN_NAME = "laptop.test"
LAYOUT = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
expect.set_options(timeout=15_000)


class Phone:
    def __init__(self, browser, server, host=LAN_NAME, size=(360, 640), locale="ru", **options):
        self.origin = f"http://{host}:{server.port}"
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, locale=locale, has_touch=True, base_url=self.origin, **options
        )
        self.context.set_default_timeout(15_000)
        self.page, self.taps, self.errors = self.context.new_page(), 0, []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_csp)

    def _note_csp(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, key, path=None):
        self.page.goto(f"/k/{key}" + (f"?next={path}" if path else ""))
        return self

    def join(self, club, match):
        return self.open(club.keys["member"], f"/matches/{match['id']}")

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name).or_(
            self.page.get_by_role("link", name=name)
        )

    def tap(self, target):
        self.taps += 1
        (self.button(target) if isinstance(target, str) else target).tap()

    def award(self, name, side):
        return self.find(f"[data-award={name}] > :nth-child({side + 2})")

    def record(self):
        self.tap(self.find(".record"))

    def mode(self, name):
        if name in {"stop", "claim", "concede"}:
            self.tap(self.find("[data-mode=end]"))
        self.tap(self.find(f"[data-mode={name}]"))

    def start(self, names, stake=None):
        """From the home page."""
        self.find("#typed").wait_for()
        while (seated := self.find("#names [aria-pressed=true]")).count():
            seated.first.click()
        for seat, name in enumerate(names, 1):
            self.find("#typed").fill(name)
            if seat < len(names):
                self.page.keyboard.press("Enter")
        if stake is not None:
            self.page.get_by_label("Ставка").fill(stake)
        self.tap("Начать партию")

    def double_tap(self, target, pause=300):
        """The second tap lands on whatever is under the finger by then."""
        expect(target).to_be_enabled()
        box = target.bounding_box()
        with self.time_stopped():
            for wait in pause, 0:
                # A touch that is sent while the page is leaving is never acknowledged, and hangs.
                self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                self.page.clock.run_for(1)
                self.page.wait_for_timeout(wait)

    @contextmanager
    def time_stopped(self):
        """For scripts and styles both, so that a second tap is in time on the slowest machine."""
        # A timer that is already set runs on, and an earlier tap's would lift the next one's cover.
        expect(self.find("[data-shield]")).to_have_count(0)
        devtools = self.context.new_cdp_session(self.page)
        devtools.send("Animation.enable")
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)
        yield
        self.page.clock.resume()
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})

    def has_installed(self, condition="names.length"):
        """Waits for the service worker, and gives the names of its caches."""
        return self.page.evaluate(f"""async () => {{
            await navigator.serviceWorker.ready;
            for (let tries = 0; tries < 400; tries++) {{
                const names = await caches.keys();
                if (navigator.serviceWorker.controller && {condition}) return names;
                await new Promise((resolve) => setTimeout(resolve, 50));
            }}
            throw new Error("the service worker never took over");
        }}""")

    def call(self, *scores):
        for score in scores:
            self.tap(self.button(score).and_(self.find(".called button")))
            self.record()

    def enter_awards(self, ten, two, clubs, cards):
        taps = {
            "ten_of_diamonds": [ten],
            "two_of_clubs": [two],
            "most_clubs": clubs,
            "most_cards": cards,
        }
        for name, sides in taps.items():
            for side in sides:
                self.tap(self.award(name, side))
        self.record()

    def menu(self, item):
        self.tap(self.find(".bar :is(button, summary).icon"))
        self.tap(item)

    def unfold(self, *parts):
        for part in parts:
            self.tap(
                self.find("details:not([open]) > summary").filter(
                    has_text=re.compile(rf"^\s*{part}")
                )
            )

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def shows(self, *totals):
        expect(self.find(".now b")).to_have_text([str(total) for total in totals])

    def is_saved(self):
        expect(self.find(".status")).to_have_text("сохранено")

    def lose_signal(self):
        self.context.set_offline(True)

    def find_signal(self):
        self.context.set_offline(False)

    def set_font(self, pixels):
        """The browser's own setting, which is 16 as it comes."""
        self.devtools = self.context.new_cdp_session(self.page)
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})

    def layout_faults(self):
        return self.page.evaluate(LAYOUT)

    def is_accessible(self):
        self.page.wait_for_load_state()  # until then, buttons that need a script are dimmed
        found = Axe().run(self.page, options={}).response
        serious = [
            each for each in found["violations"] if each["impact"] in {"serious", "critical"}
        ]
        # Text in its background's own colour is not a violation to axe, which takes it for hidden.
        serious += [each for each in found["incomplete"] if "equalRatio" in str(each)]
        assert not serious, [(each["id"], each["nodes"][0]["html"]) for each in serious]
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
