"""Chain-level scores as the CoNLL reference scorer defines them (Pradhan et al. 2014)."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

Chains = Iterable[Iterable[Hashable]]


@dataclass(frozen=True)
class Score:
    """Fractions from 0 to 1. One with nothing to count is 0."""

    recall: float
    precision: float

    @property
    def f1(self) -> float:
        return _ratio(2 * self.recall * self.precision, self.recall + self.precision)


@dataclass(frozen=True)
class ChainScores:
    muc: Score
    b_cubed: Score
    ceaf_e: Score

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.b_cubed.f1 + self.ceaf_e.f1) / 3


def chain_scores(documents: Iterable[tuple[Chains, Chains]]) -> ChainScores:
    """Score each document's (key, response) chains, summing counts over documents before dividing.

    With K and R the key's and the response's chains, recall is as below, and precision swaps them.

    - MUC (Vilain et al. 1995): sum of (|K ∩ R| - 1) over pairs that meet, over the sum of (|K| - 1).
    - B-cubed (Bagga and Baldwin 1998): sum of |K ∩ R|² / |K|, over the sum of |K|.
    - CEAF-e (Luo 2005): the best one-to-one sum of 2 |K ∩ R| / (|K| + |R|), over the number of K.

    Singletons count. A mention that is listed twice stays in its first chain.
    """
    links, aligned = 0, 0.0
    cubed, mentions, entities = [0.0, 0.0], [0, 0], [0, 0]  # Each for the key, then the response.
    for document in documents:
        key, response = sides = [_chain_of_each_mention(chains) for chains in document]
        sizes = [Counter(side.values()) for side in sides]
        overlaps = Counter(
            (chain, response[mention]) for mention, chain in key.items() if mention in response
        )
        links += overlaps.total() - len(overlaps)
        aligned += _best_alignment(
            {(k, r): 2 * n / (sizes[0][k] + sizes[1][r]) for (k, r), n in overlaps.items()}
        )
        for side, size in enumerate(sizes):
            cubed[side] += sum(n * n / size[pair[side]] for pair, n in overlaps.items())
            mentions[side] += size.total()
            entities[side] += len(size)
    return ChainScores(
        muc=Score(*(_ratio(links, m - e) for m, e in zip(mentions, entities, strict=True))),
        b_cubed=Score(*map(_ratio, cubed, mentions)),
        ceaf_e=Score(*(_ratio(aligned, count) for count in entities)),
    )


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _chain_of_each_mention(chains: Chains) -> dict[Hashable, int]:
    chain_of: dict[Hashable, int] = {}
    for number, chain in enumerate(chains):
        for mention in chain:
            chain_of.setdefault(mention, number)
    return chain_of


def _best_alignment(similarity: dict[tuple[int, int], float]) -> float:
    """Sparse, as a book has thousands of chains and each meets only a few."""
    if not similarity:
        return 0.0
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (1 + max(side) for side in zip(*similarity, strict=True))
    # Every key chain gets a spare partner worth nothing. The 1 keeps those edges from being zero.
    edges = similarity | {(row, columns + row): 0.0 for row in range(rows)}
    graph = csr_array(([1 + weight for weight in edges.values()], tuple(zip(*edges, strict=True))))
    matching = min_weight_full_bipartite_matching(graph, maximize=True)
    return sum(similarity.get(pair, 0.0) for pair in zip(*(side.tolist() for side in matching), strict=True))
