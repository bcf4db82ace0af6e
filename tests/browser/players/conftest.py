"""Each test runs twice: on a desktop by keyboard alone, in light; and on a 360 px phone by touch, in dark."""

import pytest

from tests.browser.players.detective import DEVICES, Detective


@pytest.fixture(params=DEVICES)
def setting(request):
    return request.param


@pytest.fixture
def browser_context_args(browser_context_args, setting):
    return browser_context_args | DEVICES[setting]


@pytest.fixture
def me(page, live_server, setting):
    return Detective(page, live_server.url, setting)
