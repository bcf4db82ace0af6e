"""The spam profiles, kept current through a replay as the workers keep them in live play."""

from collections import Counter, defaultdict

from annotation.kinds.base import Kind
from reputation.profiles import item_counts, suspicion
from validation.evidence import Evidence
from validation.policy import Policy


class ProfileGate:
    def __init__(self, policy: Policy, kind: Kind) -> None:
        self.policy, self.kind = policy, kind
        self.excluded: set[int] = set()
        self.profiles: dict[int, Counter[str]] = defaultdict(Counter)
        self.added: dict[int, dict[int, Counter[str]]] = {}

    def observe(self, item: int, evidence: Evidence) -> None:
        before = self.added.get(item, {})
        self.added[item] = now = item_counts(evidence, self.policy, self.kind)
        for player, counts in now.items():
            if counts == before.get(player):
                continue
            profile = self.profiles[player]
            profile.update(counts)
            profile.subtract(before.get(player, ()))
            if suspicion(profile, self.kind.spam):
                self.excluded.add(player)
            else:
                self.excluded.discard(player)
