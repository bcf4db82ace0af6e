class Problem(Exception):
    """Something asked of a project cannot be done. The message says why, for the person who asked."""
