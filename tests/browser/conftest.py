"""The machine's own Chromium, and a check that no page logs an error."""

import os
import shutil

import pytest

from tests.conftest import unavailable


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    names = (os.environ.get("CROWDGAME_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("No Chromium on PATH; set CROWDGAME_CHROMIUM.")
    return browser_type_launch_args | {"executable_path": path}


@pytest.fixture
def console_errors():
    """What the browser logged. A test that expects errors, such as a dropped connection, clears it."""
    return []


@pytest.fixture
def page(live_server, transactional_db, page, console_errors):
    page.set_default_timeout(15_000)
    page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
    page.on("pageerror", lambda error: console_errors.append(str(error)))
    yield page
    page.goto("about:blank")  # So that no request is still on its way when the database is emptied.
    assert console_errors == []
