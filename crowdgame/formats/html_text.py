"""The words in a piece of HTML."""

from lxml import etree

_BLOCKS = ("br", "p", "div", "li", "tr", "td", "h1", "h2", "h3", "h4", "h5", "h6")


def text_of(markup: str) -> str:
    if (root := etree.HTML(f"<body>{markup}")) is None:
        return ""
    etree.strip_elements(root, "script", "style", "object", "form", with_tail=False)
    for block in root.iter(*_BLOCKS):
        block.tail = f" {block.tail or ''}"
    return " ".join(etree.tostring(root, method="text", encoding="unicode").split())
