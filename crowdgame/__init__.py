"""The site that joins annotation, validation and reputation."""

__version__ = "0.1.0"
