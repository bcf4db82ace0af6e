"""The steps of the guided start. What is done follows from the project itself."""

from typing import NamedTuple

from django.urls import reverse

from annotation.models import Project
from crowdgame.published import visible_items
from validation.game import game_of

_TITLES = {
    "start": "Kind",
    "imports": "Upload",
    "instructions": "Instructions",
    "training": "Training",
    "policy": "Policy",
    "launch": "Launch",
}


class Step(NamedTuple):
    title: str
    link: str
    current: bool
    done: bool


def steps(project: Project | None, current: str) -> list[Step]:
    done = _done(project, current) if project else {}
    return [
        Step(
            title,
            reverse(f"admin:{name}", args=[project.slug]) if project and name != "start" else "",
            name == current,
            done.get(name, False),
        )
        for name, title in _TITLES.items()
    ]


def _done(project: Project, current: str) -> dict[str, bool]:
    launched = project.state != Project.State.DRAFT
    return {
        "start": True,
        "imports": visible_items(project).exists(),
        "instructions": bool(project.instructions),
        "training": bool(game_of(project.pk, project.stamp).training_items),
        "policy": launched or current == "launch",
        "launch": launched,
    }
