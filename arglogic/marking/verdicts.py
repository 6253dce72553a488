"""Read a verdict from an answer of a word or a sentence, such as "valid" or "No, they are not equivalent".

Only a clause that says nothing else gives a verdict. The other clauses are reasons, which are not checked, but must not
point to another verdict.
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from arglogic.nl.text import in_full


class Choices(NamedTuple):
    words: Mapping[str, str]
    """For each verdict, a pattern for its names. If there are two, "yes" means the first."""
    signs: Mapping[str, str] = {}
    """For a verdict, a pattern for a reason that points to it."""
    letters: Mapping[str, str] = {}
    """For a verdict, a pattern for its short forms."""


_NO_CASE = r"\b(?:no|not? an?|not any)\b[a-z' ]{,20}(?:counter-? ?(?:example|model)|way|row|case|valuation)"
VALIDITY = Choices(
    {"valid": "valid", "invalid": "invalid"},
    {
        "valid": rf"{_NO_CASE}|\bfollows\b|\bentails?\b",
        "invalid": r"counter-? ?(?:example|model)|not (?:follow|entail)",
    },
    {"valid": "v", "invalid": "i|inv"},
)
CLASSES = Choices(
    {
        "tautology": r"taut(?:olog\w+)?|logical(?:ly)? tru\w+|always true",
        "contradiction": r"(?:self-)?contradict(?:ion|ory)|logical(?:ly)? fals\w+|always false|unsatisfiable",
        "contingent": r"conting(?:en\w+)?|neither$",
    }
)
EQUIVALENCE = Choices(
    {"equivalent": r"equiv(?:alent)?", "inequivalent": "inequivalent"},
    {
        "equivalent": rf"(?<!not )\b(?:have|has) the same\b|{_NO_CASE}[^,.]*\bdiffer",
        "inequivalent": r"(?<!never )(?<!not )\bdiffer",
    },
)
SATISFIABILITY = Choices(
    {
        "satisfiable": "satisfiable|consistent|jointly possible|can all be true",
        "unsatisfiable": "unsatisfiable|inconsistent|jointly impossible|can not all be true",
    },
    {"unsatisfiable": rf"{_NO_CASE}|\bcontradict|\bcan not (?:all|both)\b"},
)
TRUTH = Choices({"true": "true", "false": "false"}, letters={"true": "t", "false": "f"})
FORMULAS = Choices({"well-formed": r"well[- ]?formed(?: formula)?|wff|formula", "ill-formed": r"ill[- ]?formed"})
SENTENCES = Choices({**FORMULAS.words, "well-formed": f"{FORMULAS.words['well-formed']}|sentence"})

_YES, _NO = "yes|y|yep|yeah|true", "no|n|nope|false"
_CLAUSE_END = re.compile(
    r"[,.;:?!()\n=]|\s[-–—]+\s|\b(?:because|since|bc|as|by|so|therefore|thus|hence|but|and|(?=nor\b))\b"
)
_PLAIN_WORDS = (
    r"(?:i think|it'?s|it|this|that|the|is|answer|argument|sentences?|statement|formulas?|an?|yes|they(?:'re)?|are|two"
    r"|definitely|clearly|obviously|logically|deductively|jointly|of [tf][fo]l|in this interpretation)"
)
_DENIAL = r"(?:not|non|neither|nor)"
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|wait|actually|sorry|or not|(?:not |un)sure|no (?:idea|clue)|idk|guess(?:ing)?|depends)\b"
    r"|\b(?:not|never) know|\bbut (?:it(?:'s| is)? )?(?:is )?not\W*$"
)
_BECAUSE = re.compile(r"\b(?:because|since|bc|as)\b|\s[-–—]+\s|[:;(]|\.\s")


def verdicts_in(answer: str, choices: Choices) -> set[str]:
    """Those that the answer does not rule out, or none if it is unclear."""
    text = in_full(answer.lower())
    if _HEDGE.search(text):
        return set()
    if choices is TRUTH:  # a reason speaks of the truth of the parts, which says nothing of the whole
        text, *reasons = _BECAUSE.split(text.replace("answer:", ""), maxsplit=1)
        if _revises(text, "".join(reasons)):
            return set()
    clauses = [" ".join(clause.split()) for clause in _CLAUSE_END.split(text) if clause.strip()]
    if _is_taken_back(text, clauses, choices):
        return set()
    left, in_reasons = _named(clauses, choices)
    is_named = left != set(choices.words)
    in_reasons |= _pointed_to(text, choices)
    if replied := _reply(clauses[0] if clauses else "", choices):
        if not (is_named or in_reasons or _adds_nothing_doubtful(text, clauses[1:], replied, choices)):
            return set()
        left &= {replied}
    return set() if in_reasons - left or (in_reasons and len(left) > 1) else left


def _revises(opening: str, reason: str) -> bool:
    """Whether what follows an opening "true" or "false" shows that to be of one case, or ends in the other."""
    if re.fullmatch(r"\W*(?:it is |it's )?(?:true|false|no|not)\W*", reason) or re.match(
        r"\W*(?:for|if|when)\b", reason
    ):
        return True
    ending = re.search(r"\b(?:so|therefore|thus|hence)\b.*\b(true|false)\W*$", reason)
    return bool(ending and not opening.strip().endswith((ending[1], ending[1][0])))


def _is_taken_back(text: str, clauses: list[str], choices: Choices) -> bool:
    """As in "Valid? No.", "Valid: false" and "Equivalent, but only one way"."""
    verdict = f"(?:{'|'.join(choices.words.values())})"
    if re.search(rf"{verdict}\W+(?:(?:no|false|f)\W*$|(?:but|except|unless)\b(?!.*sound))", text):
        return True
    has_a_no = any(re.fullmatch("no|nope|not|false|f", clause) for clause in clauses[1:])
    is_a_value = re.search(r"[=:]\s*f|\bis f", text)
    return has_a_no and not is_a_value and len(text.split()) < 12


def _named(clauses: list[str], choices: Choices) -> tuple[set[str], set[str]]:
    """The verdicts that its clauses leave, and those that its reasons mention."""
    left, in_reasons = set(choices.words), set[str]()
    for clause in clauses:
        for verdict, pattern in choices.words.items():
            plain = f"(?:{_PLAIN_WORDS} )*"
            said = rf"{plain}(?P<denied>{_DENIAL}[ -])?{plain}(?:{pattern})(?: {_PLAIN_WORDS})*"
            if found := re.fullmatch(said, _respelt(clause, choices)):
                left = left - {verdict} if found["denied"] else left & {verdict}
            elif re.search(rf"(?<!not )(?<!not a )\b(?:{pattern})\b(?! arguments?\b)", clause):
                in_reasons.add(verdict)
    return left, in_reasons


def _pointed_to(text: str, choices: Choices) -> set[str]:
    """What one sign has matched is taken out, so that "no counterexample" is not also "counterexample"."""
    verdicts, text = set(), re.sub(r"\b(?:in)?valid arguments? ha(?:s|ve)\b[^,.;]*", "", text)  # said of any argument
    for verdict, pattern in choices.signs.items():
        text, count = re.subn(pattern, "", text)
        if count:
            verdicts.add(verdict)
    return verdicts


def _reply(clause: str, choices: Choices) -> str | None:
    """The verdict that a bare yes or no gives, or a letter."""
    if len(choices.words) != 2:
        return None
    for verdict, pattern in zip(choices.words, (_YES, _NO), strict=True):
        if re.fullmatch("|".join(filter(None, (pattern, choices.letters.get(verdict)))), clause):
            return verdict
    return None


def _adds_nothing_doubtful(text: str, rest: list[str], replied: str, choices: Choices) -> bool:
    """Whether a yes or no can stand for the verdict. "No, it is fine" may answer another question than was asked."""
    is_yes = replied == next(iter(choices.words))
    echo = r"(?:it|they)(?: is| are|'s|'re)" + ("" if is_yes else " not")
    if all(re.fullmatch(echo, clause) for clause in rest):
        return True
    if choices in (FORMULAS, SENTENCES):  # the question cannot be taken the other way round
        return True
    gives_values = re.search(r"=|\b(?:true|false)\b", " ".join(text.split()[1:]))
    is_shown_by_a_case = is_yes == (choices is SATISFIABILITY)
    return (
        bool(gives_values) and is_shown_by_a_case and not re.search(r"\b(?:not?|never|always|must)\b", " ".join(rest))
    )


def _respelt(clause: str, choices: Choices) -> str:
    """With a slip of the keys in its last word corrected, if that is near just one verdict."""
    *before, last = clause.split()
    near = get_close_matches(last, list(choices.words), cutoff=0.8)
    if len(near) != 1 or abs(len(last) - len(near[0])) > 1:
        return clause
    return " ".join((*before, near[0]))
