"""Requesters' Markdown as HTML that is safe in any page."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# With no image rule, `![a](b)` becomes a link, so reading the text tells no other host about the reader.
_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_PAGE_HEADINGS = 2  # The page around the text has its own title and section heading.


@lru_cache(maxsize=128)
def markdown(text: str) -> SafeString:
    tokens = _parser.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(_PAGE_HEADINGS + 1 + levels.index(token.tag), 6)}"
    for token in tokens:
        # Tables align through inline styles, which the Content-Security-Policy refuses.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = f"align-{str(style).removeprefix('text-align:')}"
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))
