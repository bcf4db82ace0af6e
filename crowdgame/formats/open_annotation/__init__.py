"""Tags and their reviews as W3C Web Annotations, and as the Open Annotations that came before."""
