import io

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from PIL import Image

from annotation.models import Project
from crowdgame import deletion
from crowdgame.cloning import clone
from crowdgame.formats.records import DocumentRecord, ItemRecord
from crowdgame.problems import Problem
from tests.projects import choice_project, load, rows


@pytest.fixture
def user(db):
    return User.objects.create(username="ada")


def test_a_clones_pictures_outlive_the_original(user):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    lesson = DocumentRecord("a", picture=picture.getvalue(), items=[ItemRecord("a")])
    original = load(choice_project(), [lesson], role="training")
    copy = clone(original, "copy", user)
    deletion.destroy(original)
    assert default_storage.open(copy.documents.get().image).read() == picture.getvalue()


@pytest.mark.parametrize(
    ("slug", "cause"), [("p", "is taken"), ("no spaces", "slug"), ("fine", "“C” is not one")]
)
def test_a_clone_that_fails_leaves_no_project(user, slug, cause):
    original = load(choice_project(), rows(1, "lesson", gold=lambda n: "C"), role="training")
    original.touch(labels=["A", "B"])
    with pytest.raises(Problem, match=cause):
        clone(original, slug, user)
    assert Project.objects.count() == 1
