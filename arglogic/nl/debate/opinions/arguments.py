"""An opinion as an argument: from the reasons that it asserts, and what they entail, to its side.

The step from the reasons to the side is unstated. It is a note and no premise, or any comment at all would be valid.
"""

import hashlib
from collections.abc import Iterator, Mapping

from arglogic.logic.language import AND, Formula, Kind, Note, connect
from arglogic.logic.syntax import Argument
from arglogic.nl.debate.opinions.comment_encoding import Opinion
from arglogic.nl.debate.opinions.vocabulary import LABEL, Reason, Vocabulary
from arglogic.nl.debate.topic_claims import positions
from arglogic.nl.feedback import premises_named

_OWN_REASON, _NO_REASON = "a reason of this comment's own holds", "this comment's unstated reason holds"
_OWN_VIEW = "this comment's own view is right"


def asserted(opinion: Opinion, vocabulary: Vocabulary) -> dict[Reason, str]:
    """Its reasons, each followed by those that it entails, with the comment's words for them."""
    found: dict[Reason, str] = {}
    for reason, words in opinion.reasons.items():
        for each in vocabulary.with_broader(reason):
            found.setdefault(each, opinion.reasons.get(each, words))
    return found


def argument_for(text: str, opinion: Opinion, vocabulary: Vocabulary, labels: Mapping[str, object]) -> Argument:
    """A part that the comment lacks gets an atom of its own, lest two empty parts count as the same."""
    reasons = asserted(opinion, vocabulary)
    sources = {reason.literal: words for reason, words in reasons.items()}
    meanings = {name: vocabulary.meanings.get(name, name) for literal in sources for name in literal.atoms}
    own = dict.fromkeys(opinion.own_reasons, _OWN_REASON)
    if not (reasons or own):
        own[text] = _NO_REASON
    for words, meaning in own.items():
        atom = _own_atom("own_reason", vocabulary.topic, text, words, meaning)
        sources[atom], meanings[atom.atoms[0]] = words, meaning
    if opinion.side == "unclear":
        conclusion = _own_atom("own_view", vocabulary.topic, text)
    else:
        conclusion = vocabulary.claim if opinion.side == "pro" else ~vocabulary.claim
    meanings[conclusion.atoms[0]] = vocabulary.meanings.get(conclusion.atoms[0], _OWN_VIEW)
    opposed = [reason.literal for reason in reasons if {reason.side, opinion.side} == {"pro", "con"}]
    grounds = [literal for literal in sources if literal not in opposed]
    has_step = opinion.side != "unclear" and bool(grounds) and bool(reasons or opinion.own_reasons)
    return Argument(
        sources,
        conclusion,
        meanings=meanings,
        sources=[*sources.values(), text],
        labels={**labels, LABEL: vocabulary},
        notes=_notes(opinion, vocabulary, list(sources), grounds if has_step else []),
        alternatives=[("The unstated step", connect(AND, grounds).implies(conclusion))] if has_step else [],
    )


def _own_atom(kind: str, *texts: str) -> Formula:
    return Formula.atom(f"{kind}_{hashlib.sha256(repr(texts).encode()).hexdigest()[:12]}")


def _notes(opinion: Opinion, vocabulary: Vocabulary, premises: list[Formula], grounds: list[Formula]) -> Iterator[Note]:
    if opinion.set_aside:
        yield Note(Kind.SET_ASIDE, f"The model finds no opinion in this comment: {opinion.set_aside}.")
    elif opinion.side == "unclear":
        yield Note(Kind.SET_ASIDE, "The comment takes no side.")
    elif not grounds:
        yield Note(Kind.SET_ASIDE, "The comment gives no reason for its side.")
    else:
        side = positions(vocabulary.topic)[opinion.side == "con"]
        used = premises_named([position for position, premise in enumerate(premises) if premise in grounds])
        step = f'The comment leaves unstated the step from {used} to "{side}"'
        yield Note(Kind.UNSTATED_STEP, f"{step} The verdict is without that step.")
        if idle := [position for position, premise in enumerate(premises) if premise not in grounds]:
            yield Note(Kind.SET_ASIDE, f"That step has no use for {premises_named(idle)}, of the other side.")
