"""A member of a project at the workbench."""

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from crowdgame.work import tasks


class Desk:
    def __init__(self, project, role="owner", username=None, **account):
        self.project = project
        self.user = User.objects.create(username=username or f"{role}-of-{project.slug}", **account)
        if role:
            project.members.create(user=self.user, role=role)
        self.client = Client(HTTP_REFERER="http://testserver/admin/")
        self.client.force_login(self.user)

    def url(self, name, *arguments):
        return reverse(f"admin:{name}", args=[self.project.slug, *arguments])

    def get(self, name, /, *arguments, **query):
        return self.client.get(self.url(name, *arguments), query, follow=True)

    def read(self, name, /, *arguments, **query):
        response = self.get(name, *arguments, **query)
        assert response.status_code == 200
        return response.text

    def post(self, name, /, *arguments, **fields):
        return self.client.post(self.url(name, *arguments), fields, follow=True)

    def run(self, name, /, *arguments, **fields):
        """Ask for a job, let a worker do it, and return it."""
        self.post(name, *arguments, **fields)
        tasks.sweep_slow()
        self.project.refresh_from_db()
        return self.project.jobs.latest("pk")

    def preview(self, name, text, role="corpus"):
        return self.run("imports", files=[upload(name, text)], role=role)

    def settings(self, **changes):
        """Send the settings form as the page fills it in, with some changes."""
        form = self.get("settings").context["form"]
        values = {field.name: field.value() for field in form}
        return self.post("settings", **{k: v for k, v in (values | changes).items() if v is not None})

    def item(self, key=None):
        items = self.project.items.order_by("pk")
        return (items.filter(key=key) if key else items).first()


def upload(name, text):
    return SimpleUploadedFile(name, text.encode())
