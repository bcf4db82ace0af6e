"""The crowd against the gold: the measures of Chamberlain, Kruschwitz and Poesio (2018)."""

from validation.evaluation.measure import GoldItem, RuleResult
from validation.evaluation.printing import tables
from validation.evaluation.report import Evaluation, evaluate
from validation.evaluation.rules import RULES

__all__ = ["RULES", "Evaluation", "GoldItem", "RuleResult", "evaluate", "tables"]
