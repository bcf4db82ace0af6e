"""A player at a browser, who uses keys on a desktop and taps on a phone."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Annotation

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 760}, "color_scheme": "light"},
    "phone": {
        "viewport": {"width": 360, "height": 640},
        "color_scheme": "dark",
        "has_touch": True,
        "is_mobile": True,
    },
}
_AXE = Axe()
expect.set_options(timeout=15_000)


def answers():
    return list(Annotation.objects.order_by("pk").values_list("interpretation__answer", flat=True))


class Detective:
    def __init__(self, page, site, device):
        self.page, self.site, self.touch = page, site, device == "phone"

    def visit(self, address):
        return self.page.goto(self.site + address)

    def start(self, slug="p"):
        self.visit(f"/p/{slug}/")
        self.use("Play now")
        self.ready()

    def ready(self):
        self.page.wait_for_selector("#desk[aria-busy=false]", state="attached")

    def use(self, name, *keys, role="button"):
        """Tap a control. At a keyboard, press its shortcut or else Enter on it."""
        control = self.page.get_by_role(role, name=re.compile(re.escape(name))).first
        if self.touch:
            control.tap()
        elif not keys:
            control.press("Space" if role in ("checkbox", "radio") else "Enter")
        else:
            for key in keys:
                self.page.keyboard.press(key)

    def pick(self, word, *keys, nth=0):
        if self.touch:
            self.page.locator(".passage span").get_by_text(word, exact=True).nth(nth).tap()
        else:
            self.use(word, *keys)

    def send(self, name="Send"):
        self.use(name, "Enter")
        self.ready()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def marked(self, style):
        return "".join(self.page.locator(f".passage .{style}").all_text_contents())

    def audit(self):
        """No accessibility violation and no sideways scroll. axe runs through the debugger, so the CSP stays."""
        found = _AXE.run(self.page).response["violations"]
        assert not found, [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
