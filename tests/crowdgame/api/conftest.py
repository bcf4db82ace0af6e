import pytest
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from annotation.models import Member
from crowdgame import jobs


class Caller(APIClient):
    """A client with a token, whose addresses start at `/api/v1/` and whose bodies are JSON."""

    default_format = "json"

    def __init__(self, token=None, user=None):
        super().__init__()
        self.user = user
        if token:
            self.credentials(HTTP_AUTHORIZATION=f"Token {token}")

    def generic(self, method, path, *arguments, **options):
        whole = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        return super().generic(method, whole, *arguments, **options)

    def ok(self, method, path, body=None, **options):
        response = getattr(self, method)(path, body, **options)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def rows(self, path, **filters):
        return self.ok("get", path, filters)["results"]

    def finished(self, job):
        for waiting in jobs.waiting():
            jobs.run(waiting)
        return self.ok("get", job["url"])


def account(name, project=None, role=None, **flags):
    user = User.objects.create_user(name, **flags)
    if project:
        Member.objects.create(project=project, user=user, role=role or name)
    return Caller(Token.objects.create(user=user).key, user)


@pytest.fixture(autouse=True)
def _uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
