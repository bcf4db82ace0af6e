"""What the coreference formats share: `draft` and `brackets` for reading, `layout` for writing."""
