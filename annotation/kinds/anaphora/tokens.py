"""Paragraphs, sentences and tokens."""

from collections.abc import Container, Iterable, Sequence


def join_words(
    words: Sequence[str], paragraphs: Iterable[int], glued: Container[int] = ()
) -> tuple[str, list[list[int]]]:
    """A text and its tokens' offsets, for a file that gives only words. No space follows a `glued` word."""
    breaks = set(paragraphs)
    pieces, tokens, reached = [], [], 0
    for number, word in enumerate(words):
        gap = "" if not number else "\n\n" if number in breaks else "" if number - 1 in glued else " "
        pieces += [gap, word]
        tokens.append([reached + len(gap), reached := reached + len(gap) + len(word)])
    return "".join(pieces), tokens
