"""How well predictions match verdicts."""

from dataclasses import dataclass

from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from reputation.usefulness.index import Array


@dataclass(frozen=True)
class ClassScore:
    precision: float  # 0 if the class is never predicted.
    recall: float
    f1: float


@dataclass(frozen=True)
class ModelScore:
    """`dataclasses.asdict` gives its entry in `usefulness --json`."""

    model: str
    auc: float
    balanced_accuracy: float
    useful: ClassScore
    not_useful: ClassScore


def score(model: str, useful: Array, ranking: Array, called_useful: Array) -> ModelScore:
    measures = precision_recall_fscore_support(useful, called_useful, labels=[True, False], zero_division=0)
    good, bad = (ClassScore(*(float(values[n]) for values in measures[:3])) for n in (0, 1))
    return ModelScore(model, float(roc_auc_score(useful, ranking)), (good.recall + bad.recall) / 2, good, bad)
