"""Visitors who use the pages and the play API through Django's test client."""

from django.test import Client

from annotation.models import Player


class Visitor(Client):
    def __init__(self, user=None, **options):
        super().__init__(**options)
        if user:
            self.force_login(user, "allauth.account.auth_backends.AuthenticationBackend")

    def join(self, slug="p"):
        assert self.post(f"/p/{slug}/join/").url == f"/p/{slug}/play/"
        self.id = Player.objects.latest("pk").pk
        return self

    @property
    def player(self):
        return Player.objects.get(pk=self.id)

    def task(self, slug="p"):
        return self.post(f"/api/v1/projects/{slug}/next").json()["task"]

    def send(self, **move):
        return self.post(f"/api/v1/tasks/{self.task()['id']}/answer", move, "application/json").json()

    def text(self, address):
        response = self.get(address)
        assert response.status_code == 200
        return response.text
