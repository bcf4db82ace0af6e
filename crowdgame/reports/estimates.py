"""What each preset should cost, before anybody has played."""

import copy
from typing import NamedTuple

from annotation.kinds import KINDS
from annotation.models import Project
from validation.game import policy_of
from validation.policy import PRESETS, Policy

RATINGS = (50, 60, 70, 80, 90)


class Estimate(NamedTuple):
    name: str
    policy: Policy  # With the project's own changes to the preset.
    least: int  # Decisions per item, if everybody agrees.
    disputed: int  # At most, if they split between two answers.
    total: int  # The least, over all items.


def estimates(project: Project, items: int) -> list[Estimate]:
    found = []
    for name in PRESETS:
        supposed = copy.copy(project)
        supposed.policy = name
        policy = policy_of(supposed)
        if policy.adaptive and KINDS[project.kind].many_answers:
            continue
        least = 1 if policy.adaptive else policy.quota
        found.append(Estimate(name, policy, least, policy.quota + 2 * policy.validations, least * items))
    return found
