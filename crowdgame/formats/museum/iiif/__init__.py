"""IIIF Presentation 2 and 3: an artwork for each canvas that is painted with a picture. Nothing is fetched."""

from crowdgame.formats.museum.iiif.reader import read

__all__ = ["read"]
