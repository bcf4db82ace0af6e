"""Readers and writers over plain records. Nothing here imports Django."""
