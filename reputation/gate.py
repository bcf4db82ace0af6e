"""The spam profiles, kept current through a replay as the workers keep them in live play."""

from collections import Counter, defaultdict

from annotation.kinds.base import Kind
from reputation.profiles import item_counts, suspicion
from validation.evidence import Evidence
from validation.policy import Policy

REJUDGE = 50  # A profile is judged again once one in this many of its changes is new.


class ProfileGate:
    def __init__(self, policy: Policy, kind: Kind) -> None:
        self.policy, self.kind = policy, kind
        self.excluded: set[int] = set()
        self.profiles: dict[int, dict[str, int]] = defaultdict(dict)
        self._added: dict[int, dict[int, Counter[str]]] = {}
        self._changes: Counter[int] = Counter()
        self._judged: Counter[int] = Counter()

    def observe(self, item: int, evidence: Evidence) -> None:
        before = self._added.get(item, {})
        self._added[item] = now = item_counts(evidence, self.policy, self.kind)
        for player, counts in now.items():
            profile = self.profiles[player]
            for key, n in counts.items():
                profile[key] = profile.get(key, 0) + n
            if player in before:
                for key, n in before[player].items():
                    profile[key] -= n
            self._changes[player] = changes = self._changes[player] + 1
            if (changes - self._judged[player]) * REJUDGE >= changes:
                self._judged[player] = changes
                if suspicion(profile, self.kind.spam):
                    self.excluded.add(player)
                else:
                    self.excluded.discard(player)
