"""Loading files into a project, all or nothing."""
