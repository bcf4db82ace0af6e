"""Background work: what is pending, and the workers that do it."""
