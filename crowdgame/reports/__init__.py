"""Reports on a stored project, for commands, the admin and the API alike."""
