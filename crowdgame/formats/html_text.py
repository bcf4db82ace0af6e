"""The words in a piece of HTML."""

from lxml import etree

_BLOCKS = frozenset(("br", "p", "div", "li", "tr", "td", "h1", "h2", "h3", "h4", "h5", "h6"))


def text_of(markup: str) -> str:
    root = etree.HTML(f"<body>{markup}", etree.HTMLParser(remove_comments=True, remove_pis=True))
    etree.strip_elements(root, "script", "style", "object", "form", with_tail=False)
    pieces = (
        f"{' ' * (element.tag in _BLOCKS)}{(element.text if event == 'start' else element.tail) or ''}"
        for event, element in etree.iterwalk(root, events=("start", "end"))
    )
    return " ".join("".join(pieces).split())
