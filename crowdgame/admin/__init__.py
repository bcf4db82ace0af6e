"""The workbench: Django admin for requesters, reviewers and researchers. `routes` lists its pages."""
