"""MAS-XML, the format of the Phrase Detectives corpus, in its stand-off and inline dialects."""

from crowdgame.formats.masxml.reader import read

__all__ = ["read"]
