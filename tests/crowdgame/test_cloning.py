import io

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from PIL import Image

from annotation.models import Project
from crowdgame import deletion, jobs
from crowdgame.cloning import clone
from crowdgame.formats.records import DocumentRecord, ItemRecord
from crowdgame.problems import Problem
from crowdgame.work import tasks
from reputation.curation import set_terms
from tests.projects import choice_project, load, tagging_project


@pytest.fixture
def user(db):
    return User.objects.create(username="ada")


def test_a_clones_pictures_outlive_the_original(user):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    lesson = DocumentRecord("a", picture=picture.getvalue(), items=[ItemRecord("a")])
    original = load(choice_project(), [lesson], role="training")
    copy = clone(original, "copy", user)
    tasks.sweep_slow()
    deletion.destroy(original)
    assert default_storage.open(copy.documents.get().image).read() == picture.getvalue()


@pytest.mark.parametrize(("slug", "cause"), [("p", "is taken"), ("no spaces", "slug")])
def test_a_clone_that_is_refused_leaves_no_project(user, slug, cause):
    with pytest.raises(Problem, match=cause):
        clone(choice_project(), slug, user)
    assert Project.objects.count() == 1


def test_a_clone_has_the_term_list(user):
    original = tagging_project()
    set_terms(original, [("dog", "https://example.org/dog")])
    copy = clone(original, "copy", user)
    jobs.run(copy.jobs.get().pk)
    assert list(copy.terms.values_list("term", "uri")) == [("dog", "https://example.org/dog")]
