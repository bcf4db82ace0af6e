"""A project as files."""
