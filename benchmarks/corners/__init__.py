"""Every command, API endpoint, page and admin action, timed on a small and on a large simulated site."""
