"""When and how the model is fitted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from annotation.kinds.base import Kind
from validation.evidence import Evidence
from validation.policy import Policy
from validation.reliability.observations import observe
from validation.reliability.parameters import Parameters, unfitted

FIRST_FIT = 20
GROWTH = 1.2


def refit_due(fitted_on: int, now: int) -> bool:
    """Fits come at geometric intervals, so all of them together cost a constant times the last one."""
    return now >= max(fitted_on * GROWTH, fitted_on + FIRST_FIT)


def fit(
    items: Iterable[Evidence],
    policy: Policy,
    kind: Kind,
    labels: Sequence[str] = (),
    gold_counts: Mapping[int, tuple[int, int]] = MappingProxyType({}),
) -> Parameters:
    """Learn from one pass over the items. `gold_counts` is (right, total) on training and control items."""
    from validation.reliability.em import expectation_maximisation  # Web workers never load SciPy.

    seen = observe(items, policy, kind, labels)
    if not seen.players:
        return replace(unfitted(tuple(seen.classes)), decisions=seen.decisions)
    return expectation_maximisation(seen, gold_counts)[0]
