"""One model of how far each player can be trusted. See docs/methods/model.md."""

from validation.reliability.fitting import fit, refit_due
from validation.reliability.parameters import Parameters

__all__ = ["Parameters", "fit", "refit_due"]
