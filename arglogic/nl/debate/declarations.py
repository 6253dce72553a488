"""Sides that need no judge: one that a record gives, and one that a text declares."""

import re

from arglogic.errors import InputError
from arglogic.nl.text import NT, Passage

_STANCES = {
    **dict.fromkeys(("pro", "for", "1", "+1", "1.0", "yes", "agree", "strongly agree", "support"), True),
    **dict.fromkeys(("con", "against", "-1", "-1.0", "no", "disagree", "strongly disagree", "oppose"), False),
}
_NEUTRAL = "unclear", "neutral", "neither agree nor disagree"

_PLAN = r"(?:this|that|the) (?:proposal|plan|idea|motion|change|policy|scheme)"
_THIS = rf"(?:it|this|{_PLAN})"
_VERY = r"(?:(?!hardly|barely|partly|only)(?:\w+ly|very(?: much)?|all|dead) )?"
_START = r"(?:(?<=[.!?;:,–—-])\s+|(?<=\band )|(?<=\bso )|(?<=\n))"  # not after "Not sure" or "I wish I could say"
_END = r"(?=\s*(?:$|[.!:;,–—]| - |(?:because|as|and)\b))"


def _declaration(bare: str, verbs: str, adjectives: str) -> re.Pattern[str]:
    idea = rf"(?:(?:this|it) is |it['’]s |what )?(?:an? )?{_VERY}(?:{adjectives}) (?:idea|plan|proposal)"
    says = rf"{_VERY}(?:{verbs})(?: (?:with|to|of))?"
    role = r"(?:as an? (?:(?!i\b|we\b)[\w-]+,? ){1,4})?"  # "As a parent"
    author = rf"{role}(?:i|we)(?:['’]m| am| are)? "
    opening = rf"^\s*(?:{bare}|{idea}|(?:{author})?{says}(?: {_THIS})?)"
    return re.compile(rf"(?i)(?:{opening}|{_START}{author}{says} {_THIS}){_END}")


_FOR = _declaration(
    rf"yes(?: yes)*(?: please)?|(?:i )?(?:love|like) {_PLAN}|(?:i['’]m |i am )?(?:fully|right) behind {_THIS}",
    "agree|support|approve|welcome|in favou?r",
    "good|great|excellent|brilliant",
)
_AGAINST = _declaration(
    rf"no(?:,? no)*(?: thanks| way)?|(?:absolutely|definitely) not|(?:i )?(?:hate|dislike) {_PLAN}",
    f"disagree|oppose|opposed|object|against|(?:do not|do{NT}|cannot|ca{NT}) (?:agree|support)",
    "bad|terrible|awful|stupid|ridiculous",
)
_RESERVATION = re.compile(r"(?i)\b(?:but|however|though|although|unless|yes and no)\b")
_NO_ANSWER = re.compile(
    r"(?i)\W*(?:n/?a|none|nothing|no (?:comments?|opinion)|not sure|(?:i )?don['’]?t know|undecided|neutral|yes and no"
    r"|(?:i )?neither agree nor disagree)?\W*"
)
_URGING = re.compile(r"(?i)\W*(?:please |just )?(?:(?:don['’]?t )?do it|get on with it|go ahead)(?: now| please)?\W*")
_CONDITION = re.compile(
    rf"(?i)[^.!?]*(?:\b(?:should|must|would|can)(?: not|not|{NT})\b[^.!?,;]*\b(?:until|unless)"
    r"|\bonly (?:if|once)|\b(?:should|would|i['’]d) only\b[^.!?,;]*\b(?:if|once)"
    r"|\b(?:support|agree|favou?r|fine|ok|yes)\b[^.!?;]*\b(?:[as][so] long as|provided|on condition))\b"
)


def is_conditional(text: str) -> bool:
    """Whether it opens as "We should not do it until…" does, which is neither for nor against."""
    return bool(_CONDITION.match(text[:500]))


def declared_side(text: str) -> int:
    """1 if it says "I agree", -1 if "I oppose this", and else 0. A judge cannot know what "this" is."""
    return 0 if _RESERVATION.search(text) else bool(_FOR.search(text)) - bool(_AGAINST.search(text))


def reasons_in(text: str) -> str:
    """The text less any declaration of its side. Of "Yes!" and of "No comment" nothing is left."""
    rest = "" if _NO_ANSWER.fullmatch(text) else _AGAINST.sub("", _FOR.sub("", text))
    if _NO_ANSWER.fullmatch(rest) or (rest != text and _URGING.fullmatch(rest)):
        return ""
    return text if rest == text else rest.lstrip(" .!:;,–—-")


def is_given_as_neutral(passage: Passage) -> bool:
    return str(passage.labels.get("stance")).strip().lower() in _NEUTRAL


def given_side(passage: Passage) -> bool | None:
    """Whether its `stance` column says that it is for its topic."""
    given = passage.labels.get("stance")
    word = "" if given is None else str(given).strip().lower().replace("−", "-")
    if word in ("", "not specified"):  # as args.me has it
        return None
    if word not in _STANCES:
        raise InputError("the stance must be pro or con, or 1 or -1", f"It is '{str(given)[:40]}'.")
    if not (passage.topic or passage.claim or "").strip():
        raise InputError("the text has a stance, and no topic", "Name one with --topic, or --column topic=COLUMN.")
    return _STANCES[word]
