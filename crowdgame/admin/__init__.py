"""The requester's workbench, in Django admin."""
