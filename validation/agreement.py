"""How far annotators agree, summed one unit at a time, so that a corpus of any size can stream through."""

from collections import Counter
from collections.abc import Hashable, Mapping


class Coincidences:
    """The trace and margins of Krippendorff's coincidence matrix, for nominal labels."""

    def __init__(self) -> None:
        self.units = 0
        self._matches = 0.0
        self._shares = 0.0  # Of each unit's pairs that agree, summed.
        self._margins: Counter[Hashable] = Counter()
        self._unit_margins: dict[Hashable, float] = {}

    def add(self, labels: Mapping[str, int]) -> None:
        """How often one unit was given each label. With fewer than two there is nothing to compare."""
        size = sum(labels.values())
        if size < 2:
            return
        matches = sum(count * (count - 1) for count in labels.values()) / (size - 1)
        self.units += 1
        self._matches += matches
        self._shares += matches / size
        for label, count in labels.items():
            if count:
                self._margins[label] += count
                self._unit_margins[label] = self._unit_margins.get(label, 0.0) + count / size

    @property
    def raw(self) -> float | None:
        """The chance that another annotator of the same unit gave the same label."""
        return self._matches / self._margins.total() if self.units else None

    @property
    def alpha(self) -> float | None:
        """α = 1 − observed disagreement / expected disagreement. Undefined if there is only one label."""
        total = self._margins.total()
        expected = total**2 - sum(count**2 for count in self._margins.values())
        return 1 - (total - 1) * (total - self._matches) / expected if expected else None

    @property
    def kappa(self) -> float | None:
        """Fleiss' κ = (observed − chance) / (1 − chance). Units weigh the same, whatever their size."""
        if len(self._margins) < 2:
            return None
        chance = sum((share / self.units) ** 2 for share in self._unit_margins.values())
        return (self._shares / self.units - chance) / (1 - chance)
