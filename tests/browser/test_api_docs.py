from django.contrib.auth.models import User
from playwright.sync_api import expect
from rest_framework.authtoken.models import Token


def test_the_docs_page_sends_a_request_and_loads_nothing_from_elsewhere(page, live_server):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    policy = page.goto(f"{live_server.url}/api/v1/docs").headers["content-security-policy"]
    assert "unsafe" not in policy
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".auth-container input").fill(
        f"Token {Token.objects.create(user=User.objects.create(username='ann')).key}"
    )
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".close-modal").click()
    page.locator("#operations-projects-projects_list .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"results": []')
    assert [each for each in addresses if not each.startswith((live_server.url, "data:"))] == []
