"""The site that joins annotation, validation and reputation."""
