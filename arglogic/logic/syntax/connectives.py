"""The spellings of the connectives that can mean nothing else. A test holds this table to the grammar."""

import re
from collections.abc import Mapping

from arglogic.logic.language import AND, IFF, IMPLIES, NOT, OR, XOR, Connective

CONNECTIVE_SIGNS: Mapping[Connective, tuple[str, ...]] = {
    NOT: ("~", "¬", "∼", r"\neg", r"\lnot", r"\sim", r"\enot"),
    AND: ("&", "&&", "∧", "•", "·", "/\\", r"\land", r"\wedge", r"\cdot", r"\eand"),
    XOR: ("⊕", r"\oplus"),
    OR: ("|", "||", "∨", "\\/", r"\lor", r"\vee", r"\eor"),
    IMPLIES: (
        *("->", "-->", "=>", "==>", "→", "⇒", "⊃", "⟶", "⟹"),
        *(r"\to", r"\rightarrow", r"\Rightarrow", r"\implies", r"\supset", r"\eif"),
    ),
    IFF: (
        *("<->", "<-->", "<=>", "<==>", "↔", "⇔", "≡", "⟷", "⟺"),
        *(r"\leftrightarrow", r"\Leftrightarrow", r"\iff", r"\eiff", r"\equiv"),
    ),
}
CONNECTIVE_WORDS = {NOT: "not", AND: "and", XOR: "xor", OR: "or", IMPLIES: "implies", IFF: "iff"}


def pattern_of_signs(connective: Connective) -> str:
    """A regular expression for any of its signs. A letter may follow one directly."""
    longest_first = sorted(CONNECTIVE_SIGNS[connective], key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
