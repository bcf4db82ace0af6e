"""A whole site in one file, which restores on SQLite or PostgreSQL. See docs/backups.md."""
