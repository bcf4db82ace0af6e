import pytest
from django.contrib.auth.models import User

from annotation.models import Annotation, Item, Project
from crowdgame import cloning, deletion, jobs
from crowdgame.models import Job
from crowdgame.work import tasks
from tests.crowdgame.pages.visitors import Visitor
from tests.projects import choice_project

pytestmark = pytest.mark.django_db


def test_a_deleted_project_is_gone_for_everybody_before_a_worker_comes():
    project, root = choice_project(name="Fables"), Visitor(User.objects.create_superuser("root"))
    guest = Visitor().join()
    guest.send(answer="A")
    deletion.delete(project)
    assert Annotation.objects.exists()
    for visitor, address in ((guest, "/"), (guest, "/me/"), (root, "/admin/"), (root, "/api/v1/projects")):
        assert "Fables" not in visitor.text(address)
    assert guest.get("/p/p/play/").status_code == root.get("/admin/projects/p/").status_code == 404
    successor = choice_project()
    tasks.sweep_slow()
    assert list(Project.objects.all()) == [successor]
    assert (Item.objects.count(), Annotation.objects.count()) == (3, 0)


def test_a_deletion_whose_worker_was_killed_is_finished_by_the_next():
    project = choice_project()
    deletion.delete(project)
    Job.objects.update(state=Job.State.RUNNING)
    deletion.delete_items(project.items.filter(key="row0"))
    tasks.sweep_slow()
    assert not Project.objects.exists()


def test_a_copy_fails_rather_than_take_part_of_a_project_that_is_being_deleted():
    project = choice_project()
    copy = cloning.clone(project, "copy", User.objects.create(username="ada"), corpus=True)
    deletion.delete(project)
    deletion.delete_items(project.items.filter(key="row0"))
    jobs.run(copy.jobs.get().pk)
    assert "has been deleted" in copy.jobs.get().message
    assert not copy.documents.exists()


def test_a_projects_jobs_run_in_the_order_in_which_they_were_asked_for():
    project = choice_project()
    first, second = (jobs.start(project, None, "export", {"format": "csv"}) for _ in range(2))
    for job in (second, first):
        jobs.run(job.pk)
    assert jobs.waiting() == [second.pk]
