"""Decide which clauses of a passage are one statement, and give each statement its atom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from arglogic.logic.formula import Formula, atom, split, substitute, without_double_negation
from arglogic.logic.steps import AND
from arglogic.nl.rules import lexicon
from arglogic.nl.rules.anaphora import fill_unstated_subjects, resolve_pronouns
from arglogic.nl.rules.clause import Clause, readings
from arglogic.nl.rules.mentions import Mention, Sentence
from arglogic.nl.rules.near_misses import note_near_misses
from arglogic.nl.rules.tenses import atom_names
from arglogic.nl.rules.tokens import GLUE
from arglogic.nl.rules.verbs import agreeing

_CLOSED = lexicon.word_set("if unless or nor either neither not never whether because")


def resolve(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Put atoms for clauses in each sentence's formula, and return the atoms' meanings."""
    mentions = list(_mentions(sentences))
    _choose_readings(mentions)
    fill_unstated_subjects(mentions)
    resolve_pronouns(mentions)
    _drop_inferential_modals(mentions)
    _drop_implicatives(mentions)
    _note_generics(mentions)
    note_near_misses(mentions)
    names = atom_names(mentions)
    meanings: dict[str, str] = {}
    replacements: defaultdict[int, dict[str, Formula]] = defaultdict(dict)
    # An affirmative wording makes the best meaning, as it need not be rebuilt.
    for mention, name in sorted(zip(mentions, names, strict=True), key=lambda pair: pair[0].clause.negated):
        formula = atom(name)
        meanings.setdefault(formula.atoms[0], mention.clause.text)
        replacements[mention.number][mention.phrase] = ~formula if mention.clause.negated else formula
        mention.sentence.doubts += _doubts(mention.clause)
    for number, sentence in enumerate(sentences):
        sentence.formula = without_double_negation(substitute(sentence.formula, replacements[number]))
    return meanings


def _mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    for number, sentence in enumerate(sentences):
        outright = {part.atoms[0] for part in split(sentence.formula, AND) if len(part.atoms) == 1}
        for phrase in sentence.formula.atoms:
            closed = " " not in phrase and GLUE in phrase
            clause = Clause((phrase,)) if closed else readings(phrase)[0]
            yield Mention(sentence, number, phrase, clause, phrase in outright)


def _choose_readings(mentions: list[Mention]) -> None:
    """Where the verb could be either of two words, take the reading that another clause confirms."""
    support = Counter(clause.name for phrase in {m.phrase for m in mentions} for clause in readings(phrase))
    for mention in mentions:
        if mention.clause.verb:
            mention.clause = max(readings(mention.phrase), key=lambda clause: support[clause.name])


def _drop_inferential_modals(mentions: list[Mention]) -> None:
    """In "so it must be raining", "must" marks the inference and is no part of the statement."""
    plain = Counter(mention.clause.name for mention in mentions)
    for mention in mentions:
        clause, concluded = mention.clause, mention.sentence.concluded
        stative = clause.lemma in ("be", "have") or len(clause.auxiliaries) > 1
        must = clause.modality == "must" and (concluded or (stative and not mention.outright))
        cannot = clause.modality == "can" and clause.negated and concluded and stative
        if must or (cannot and "able" not in clause.auxiliaries):
            denied = clause.adverbs[:1] == ("not",)
            bare = replace(
                clause,
                auxiliaries=("do", *clause.auxiliaries[1:]),
                adverbs=clause.adverbs[denied:],
                negated=clause.negated != denied,
            )
            if bare.name in plain and not (cannot and plain[clause.name] > 1):
                mention.clause = bare
                note = f"'{clause.auxiliaries[0]}' marks an inference, and is no part of \"{clause.text}\"."
                mention.sentence.assumptions.append(note)


def _drop_implicatives(mentions: list[Mention]) -> None:
    """To manage to leave is to leave. To choose to leave is too, but only where it names a case in a rule."""
    asserted = {mention.clause.name for mention in mentions if mention.outright or mention.sentence.concluded}
    for mention in mentions:
        clause = mention.clause
        names_a_case = clause.lemma in ("choose", "decide", "opt") and clause.name not in asserted
        if (names_a_case or clause.lemma == "manage") and clause.rest[:1] == ("to",) and clause.rest[1:]:
            verb, *rest = clause.rest[1:]
            if "base" in lexicon.verb_forms(verb) and not clause.modality:
                finite = agreeing(verb, clause.subject, past=clause.time == "past")
                plain = readings(" ".join((*clause.subject, finite, *rest)))[0]
                mention.clause = replace(plain, negated=clause.negated != plain.negated)
                mention.sentence.assumptions.append(f'"{clause.text}" is read as "{plain.text}".')


def _note_generics(mentions: list[Mention]) -> None:
    """Beside "Rex is a dog", "dogs bark" has a quantifier, though no word shows it."""
    kinds = {m.clause.rest[-1] for m in mentions if m.clause.lemma == "be" and m.clause.rest[:1] in (("a",), ("an",))}
    for mention in mentions:
        subject = mention.clause.subject
        general = subject[0] in ("a", "an") or (
            subject[0] not in lexicon.DETERMINERS and lexicon.is_plural(subject[-1])
        )
        if general and lexicon.singular(subject[-1]) in kinds:
            mention.sentence.doubts.append(f'propositional logic cannot apply "{mention.clause.text}" to one case')


def _doubts(clause: Clause) -> Iterator[str]:
    words = *clause.subject, *clause.adverbs, *clause.rest
    for word in words:
        indefinite = word.startswith("some") and word not in clause.subject
        if (word in lexicon.QUANTIFIERS and not indefinite) or (word == "only" and word in clause.subject):
            yield f'propositional logic cannot open a quantifier, so "{clause.text}" is one statement'
            break
    if closed := _CLOSED.intersection(words) or (
        {"and"} & {*words} if {"that", "to"} & {*words} or clause.timeless else ()
    ):
        yield f"the '{min(closed)}' inside \"{clause.text}\" is not opened"
    if "." in words:
        yield f'"{clause.text}" may be two sentences'
    if clause.modality == "should" and clause.negated:
        yield "'should not' is read as the denial of 'should', though it says more"
