"""The workbench's larger forms."""
