"""The short claims in a comment that can stand alone, and so head a point. They are in the author's words."""

import re
from collections.abc import Iterator

from arglogic.nl.debate.conjuncts import conjuncts
from arglogic.nl.debate.declarations import reasons_in
from arglogic.nl.english import is_statement, lexicon, subject_of, words
from arglogic.nl.text import NT, as_sentence, sentences, terms, without_nt

_FEWEST_WORDS, _MOST_WORDS = 3, 25
_MOST_SENTENCES = 20  # of one comment

_OPENING = re.compile(
    r"(?i)(?:\W+|[0-9]+[.)] |(?:and|but|so|also|plus|however|yet|frankly|honestly|personally|basically"
    r"|obviously|therefore|thus|hence"
    r"|please|in my (?:opinion|view)|(?:i|we) (?:\w+ly )?(?:think|believe|feel|worry|fear|imagine)(?: that)?)\b)*"
)
# An author concedes what comes before a "but", and what an "although" introduces.
_CONCEDED = re.compile(r"(?is).*\b(?:but|however|yet)\b|(?:although|though|while|even (?:if|though))\b[^,]*")
_TURN = re.compile(r"(?i)(?:but|however|yet)\b")
_REASON = re.compile(
    r"(?i),? (?:because(?! of\b)|since(?= (?:it|they)\b)|(?<!\bwell )as(?= (?:it|this) (?:is|would|will|can|\w+s)\b)) "
)
_JOINT = re.compile(r"(?i); | [-–—] |—|, (?:and|so) ")
_AFTERTHOUGHT = re.compile(
    r"(?i),? (?:in order to|so that|so as to|such as(?!.* (?:is|are|ha(?:s|ve)|should|must|will|would)\b)"
    r"|especially|particularly|e\.g\.|for example)\b|, (?:which|\w+ing) "
    r"|(?<!ed)(?<!meant)(?<!needs)(?<!able)(?<!way)(?<! is)(?<! are)(?<! has)(?<! have)"  # these need their "to"
    r" to (?:help|encourage|discourage|ensure|improve|avoid|prevent)\b"
)
# A clause within one of these is not asserted.
_UNASSERTED = re.compile(
    r"(?i)\b(?:if|unless|whether|until|when|said|says?|claims?|myth|fallacy|doubt"
    rf"|(?:not|{NT}) (?:think|believe|sure))\b"
)
_DEPENDENT = re.compile(
    r"(?i)(?:that|these|those|they|their|he|she|his|her|which|because|whereas|or|then|otherwise|instead|such|yes|no,)\b"
    r"|(?:either|rather|seems|ours|mine|yours?)\b|.*(?:help|for|to) them\."
    r"|.* (?:then|there)\.$"
    r"|(?:\S+ ){,3}(?:them|it(?= worse| better|\.))\b"
    r"|.*\b(?:i|my|me|ours|these|(?:this|that)(?=[.,]))\b"
    r"|.+ this (?!city|town|country|community|area|law|plan|proposal|policy|will|would|is)|.*https?:|.*\.\.\."
)
_ABOUT_THE_TOPIC = re.compile(r"(?i)(?:it|this)\b")


def claims_in(text: str, has_sides: bool) -> list[str]:
    """Where the topic is one proposal, "it" can stand for that."""
    found = (as_sentence(clause) for clause in map(_trimmed, _clauses(text)) if clause)
    return [claim for claim in dict.fromkeys(found) if _stands_alone(claim, has_sides)]


def _trimmed(clause: str) -> str:
    opening = _OPENING.match(clause)
    start = len(clause[: opening.end()].rstrip("$£€\"“'‘")) if opening else 0
    return " ".join(clause[start:].split()).rstrip(" ,;:.!")


def _clauses(text: str) -> Iterator[str]:
    said = [sentence for sentence in sentences(text)[:_MOST_SENTENCES] if not sentence.endswith("?")]
    turn = max((n for n, sentence in enumerate(said) if _TURN.match(sentence)), default=0)
    for sentence in map(reasons_in, said[turn:]):
        yield sentence
        conceded = _CONCEDED.match(sentence)
        meant = _trimmed(re.sub(r" ?\([^()]*\)", "", sentence[conceded.end() :] if conceded else sentence))
        if not _UNASSERTED.search(meant):
            for part in _JOINT.split(meant):
                yield from _parts(part)


def _parts(clause: str) -> Iterator[str]:
    """After a denial, what follows may be what is denied: "It is not dear because it is good"."""
    yield clause
    if re.search(rf"(?i)(?<!should )\bnot\b|(?<!should){NT}\b|\bonly\b", clause):
        return
    for part in _REASON.split(clause, maxsplit=1):
        for conjunct in [part] if " as " in part else conjuncts(as_sentence(part)):
            yield conjunct
            yield _AFTERTHOUGHT.split(conjunct, maxsplit=1)[0]


def _stands_alone(claim: str, has_sides: bool) -> bool:
    said = claim.lower().rstrip(".").split()
    is_short = _FEWEST_WORDS <= len(said) <= _MOST_WORDS and len(set(terms(claim))) > (0 if has_sides else 1)
    if not is_short or _DEPENDENT.match(claim) or (_ABOUT_THE_TOPIC.match(claim) and not has_sides):
        return False
    is_order = "base" in lexicon.verb_forms(said[0]) and lexicon.is_known(said[0]) and not has_sides
    has_verb = any(without_nt(word) in words.AUXILIARIES for word in said[1:])
    return without_nt(said[0]) not in words.AUXILIARIES and (is_order or has_verb or _is_sentence(claim))


def _is_sentence(claim: str) -> bool:
    """The grammar also takes "High property prices" for one."""
    return is_statement(claim) and len(claim.split()) - len((subject_of(claim) or claim).split()) > 1
