"""Markdown and plain text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from arglogic.formats.documents.limits import check_size
from arglogic.formats.documents.markup import html_blocks
from arglogic.nl.policies import Block

BULLET = re.compile(r"(?m)^([ \t]*)(?:[•◦▪‣●○–\uf0b7]|\(cid:[0-9]+\)|\((?:[a-z]|[ivx]+)\)|[a-z]\))[ \t]+")
CLAUSE = re.compile(r"(?m)^(?=[0-9]+(?:\.[0-9]+)+\.? [A-Z])")
_NOTE = re.compile(r"(?m)^ {0,3}(\[\^[^\]\s]+\]):[ \t]*")


def markdown_blocks(text: str) -> list[Block]:
    check_size(len(text))
    text = _NOTE.sub(r"<br>\1 ", text.replace("\xa0", " "))  # or the parser may drop a footnote as a link's address
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.block.ruler.before("paragraph", "after_a_list", _ends_an_item, {"alt": ["paragraph"]})
    tokens = parser.parse(BULLET.sub(r"\1- ", CLAUSE.sub("+ ", text)))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-place", f"line {token.map[0] + 1}")
    return html_blocks(parser.renderer.render(tokens, parser.options, {}), has_lines=False)


def _ends_an_item(state: StateBlock, line: int, _: int, is_a_test: bool) -> bool:
    """Markdown would join a sentence that follows a list with no empty line to the last item. Its author would not."""
    words = state.src[state.bMarks[line] : state.eMarks[line]].rstrip()
    is_outside = state.sCount[line] == 0 < state.blkIndent
    return is_a_test and is_outside and words[:1].isupper() and words.endswith((".", ":", "!", "?"))
