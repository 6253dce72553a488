"""The ways in which "not" is joined to a verb."""

import re

NT = "n['’]t"
"""A pattern for the end of "isn't", with either apostrophe."""

_IRREGULAR = {"ca": "can", "wo": "will", "sha": "shall"}
_CONTRACTED = re.compile(
    rf"(?i)\b(\w+){NT}\b|\b(is|are|was|were|do|does|did|ha[sd]|have|ca|wo|[cw]ould|should)nt\b|\b(can)not\b"
)


def in_full(text: str) -> str:
    """With "is not" for "isn't" and "isnt", and "can not" for "can't" and "cannot"."""

    def apart(found: re.Match[str]) -> str:
        verb = found[found.lastindex or 0]
        return f"{_IRREGULAR.get(verb.lower(), verb)} not"

    return _CONTRACTED.sub(apart, text)


def without_nt(word: str) -> str:
    """ "is" for "isn't". Any other word stays as it is."""
    return word.removesuffix("n't")
