"""Collections of artworks, and the tags, verdicts and terms that go with them."""
