"""Have a model say which open conditions a scenario settles. Each such fact has a doubt."""

import re
from collections import defaultdict
from collections.abc import Sequence

from arglogic.logic.language import TRUTH, Formula, Term, atom
from arglogic.nl.models import Judge
from arglogic.nl.policies.wording import A_KIND, stems_in
from arglogic.policies import Fact, Variable

_AS_ASKER = {"you are": "I am", "you were": "I was", "your": "my", "you": "I", A_KIND: "this is about"}
_MOST_JUDGED = 20  # conditions
_SURE = 0.9


def judged(sentences: Sequence[str], variables: Sequence[Variable], judge: Judge) -> list[Fact]:
    claims: list[tuple[str, Formula, str]] = []
    for name, sort, meaning in variables[:_MOST_JUDGED]:
        said = re.sub(rf"\b(?:{'|'.join(_AS_ASKER)})\b", lambda word: _AS_ASKER[word[0]], meaning or name)
        claims += [(name, atom(name), said)] if sort == TRUTH else []
        claims += [(name, Formula.compare(name, "=", Term(v)), f"{said} is {v.replace('_', ' ')}") for v in sort.values]
    verdicts = iter(judge.judge([(sentence, f"{claim}.") for *_, claim in claims for sentence in sentences]))
    facts: defaultdict[str, list[Fact]] = defaultdict(list)
    for name, formula, claim in claims:
        own = [(sentence, next(verdicts)) for sentence in sentences]
        yes = [sentence for sentence, verdict in own if verdict.entails]
        no = [
            sentence
            for sentence, verdict in own
            if verdict.contradiction > _SURE and stems_in(sentence) & stems_in(claim)
        ]
        if bool(yes) != bool(no) and (yes or formula.predicate):
            doubt = f'A model took "{(yes or no)[0]}" to {"mean" if yes else "rule out"} that {claim}.'
            facts[name].append(Fact(formula if yes else ~formula, (yes or no)[0], doubt))
    return [own[0] for own in facts.values() if len(own) == 1]
