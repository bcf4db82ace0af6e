"""MAS-XML, the format of the Phrase Detectives corpus, in its stand-off and inline dialects."""

from crowdgame.formats.masxml.reader import read
from crowdgame.formats.masxml.writer import write

__all__ = ["read", "write"]
