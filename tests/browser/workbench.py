"""A requester at the workbench, in a real browser."""

import io
from pathlib import Path

from django.contrib.auth.models import User
from PIL import Image
from playwright.sync_api import expect

from crowdgame.work import tasks

PASSWORD = "correct horse battery"
expect.set_options(timeout=15_000)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def pictures(count):
    for n in range(count):
        stream = io.BytesIO()
        Image.new("RGB", (80, 60), (20 * n, 120, 200)).save(stream, "PNG")
        yield file(f"art{n}.png", stream.getvalue())


class Requester:
    def __init__(self, page, server):
        self.page, self.site = page, server.url
        self.user = User.objects.create_user("ada", password=PASSWORD, is_staff=True)

    def sign_in(self):
        self.page.context.clear_cookies()
        self.page.goto(f"{self.site}/admin/")
        self.page.get_by_label("Username").fill("ada")
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Log in")
        return self

    def _click(self, target):
        with self.page.expect_navigation():
            target.first.click()

    def press(self, name):
        self._click(self.page.get_by_role("button", name=name))

    def follow(self, name):
        self._click(self.page.locator("main").get_by_role("link", name=name))

    def open(self, name):
        self._click(self.page.locator("#nav-sidebar").get_by_role("link", name=name))

    def sees(self, text):
        expect(self.page.locator("#main")).to_contain_text(text, use_inner_text=True)

    def run(self, button, outcome):
        """Start a job and let a worker do it. The page finds out by itself."""
        self.press(button)
        tasks.sweep_slow()
        self.sees(outcome)
        self.page.wait_for_load_state()

    def create(self, kind, name):
        self.follow("Start a project")
        self.page.get_by_role("radio", name=f"{kind}:").check()
        self.page.get_by_label("Name", exact=True).fill(name)
        self.press("Create the draft")

    def upload(self, *files):
        self.page.get_by_label("Files", exact=True).set_input_files(files)
        self.preview_and_import()

    def preview_and_import(self):
        self.run("Preview", "can be imported")
        self.run("Import", "Imported")

    def export(self, format):
        self.open("Export")
        self.page.locator(f"[name=format][value={format}]").check()
        self.run("Export", "Your export is ready")
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Download ").last.click()
        return Path(download.value.path()).read_text()

    def word(self, text):
        return self.page.locator("#passage").get_by_text(text, exact=True).first
