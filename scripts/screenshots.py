"""Take the README's screenshots from a fresh, running `crowdgame demo`.

python -m scripts.screenshots [http://127.0.0.1:8000]
"""

import io
import shutil
import sys
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DESKTOP = {"viewport": {"width": 1200, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
GAP = 24
READING_MILLISECONDS = 400  # Faster answers would not count.


def picture(page: Page) -> Image.Image:
    page.wait_for_load_state("networkidle")
    page.wait_for_selector(".toast, #gain:not(:empty)", state="detached")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGBA")


def save(name: str, *pictures: Image.Image) -> None:
    sheet = Image.new("RGBA", (sum(each.width + GAP for each in pictures) - GAP, pictures[0].height))
    for n, each in enumerate(pictures):
        sheet.paste(each, (n * (each.width + GAP), 0))
    # This method keeps flat colours clean but knows no transparency, so the gaps get an entry of their own.
    small = sheet.convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, kmeans=2, dither=Image.Dither.NONE)
    small.paste(255, mask=sheet.getchannel("A").point(lambda alpha: 255 - alpha))
    small.save(IMAGES / f"{name}.png", optimize=True, transparency=255)


def press(page: Page, *keys: str) -> None:
    for key in keys:
        page.wait_for_timeout(READING_MILLISECONDS)
        page.keyboard.press(key)
        page.wait_for_selector("#desk[aria-busy=false]")


def play(browser: Browser, site: str, project: str, **device: Any) -> Page:
    page = browser.new_page(**device)
    page.goto(f"{site}/p/{project}/")
    page.get_by_role("button", name="Play now").click()
    page.wait_for_selector("#desk[aria-busy=false]")
    page.get_by_role("button", name="Read it").click()
    page.keyboard.press("Escape")
    return page


def linking(page: Page) -> Page:
    """The training text begins “Inspector Quill was a very patient hedgehog. It was raining when she”."""
    press(page, "1", "Enter", "Enter", "3", "ArrowLeft", "Enter", "Enter", "4", "Enter", "Enter")
    page.locator(".passage span").first.click()
    page.mouse.move(0, 0)
    return page


def tagging(page: Page) -> Page:
    page.get_by_label("Type a tag").fill("lighthouse, sailing boat, sunrise,")
    page.locator("#panel").focus()
    return page


def main(site: str = "http://127.0.0.1:8000") -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        front = browser.new_page(viewport={"width": 1200, "height": 820})
        front.goto(site)
        save("front-page", picture(front))
        save("play-anaphora", picture(linking(play(browser, site, "casebook", **DESKTOP))))

        feedback = linking(play(browser, site, "casebook", **PHONE))
        press(feedback, "Enter")
        gallery = tagging(play(browser, site, "gallery", color_scheme="dark", **PHONE))
        tags = picture(gallery)
        gallery.locator("#send").click()
        gallery.wait_for_selector("#panel[data-mode=validate]")
        gallery.emulate_media(color_scheme="light")
        press(gallery, "a")
        save("play-phones", picture(feedback), tags, picture(gallery))


if __name__ == "__main__":
    main(*sys.argv[1:])
