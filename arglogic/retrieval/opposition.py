"""Whether a claim takes the other side from a query on the same matter."""

from collections.abc import Sequence

from arglogic.nl.models import Judge
from arglogic.nl.text import as_sentence, stem, words

_DENYING = "not cannot no never nobody nothing neither against"
_REJECTING = """abandon abolish abolition ban criminalise criminalize eliminate end forbid forbidden oppose outlaw
prohibit prohibition reject repeal scrap stop bad false harmful hoax illegal immoral inhumane pointless unacceptable
undesirable unethical unfair unjust unjustified unnecessary unreliable unsafe useless wrong"""
_REVERSING = frozenset(map(stem, f"{_DENYING} {_REJECTING}".split()))


def opposed(query: str, claims: Sequence[str], judge: Judge | None) -> list[bool]:
    """A judge must find contradiction likelier than not. With none, each word of denial or rejection turns the side."""
    others = [claim for claim in claims if words(claim) != words(query)]
    if judge is None:
        found = [_is_negative(claim) != _is_negative(query) for claim in others]
    else:
        pairs = [(as_sentence(claim), as_sentence(query)) for claim in others]
        verdicts = judge.judge([way for pair in pairs for way in (pair, pair[::-1])])
        found = [a.contradiction + b.contradiction > 1 for a, b in zip(verdicts[::2], verdicts[1::2], strict=True)]
    opposing = dict(zip(others, found, strict=True))
    return [opposing.get(claim, False) for claim in claims]


def _is_negative(text: str) -> bool:
    return sum(stem(word) in _REVERSING for word in words(text)) % 2 == 1
