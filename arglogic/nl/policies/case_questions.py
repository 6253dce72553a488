"""Find what a question asks about, and put a condition as a question."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    LIST,
    NUMBER,
    TRUTH,
    Formula,
    Kind,
    Note,
    as_written,
    atom,
    negate,
    symbols_of,
    without_sorts,
)
from arglogic.logic.syntax import Text, parse, parse_texts
from arglogic.nl.english import lexicon, parse_phrase, parse_sentence, phrases
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.scenarios import CaseWords, Scenario, facts_of, new_nouns, parse_asked
from arglogic.nl.policies.sentence_rules import drafts_of, is_about_all
from arglogic.nl.policies.set_amounts import value_named
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import Key, NotUnderstoodError
from arglogic.policies import Fact, Rulebook, Variable, given, nearest_name, plain_formula

_BY_NAME = re.compile(r"(?i)(?:what is )?(\w+)(?: ?= ?)?\??")
_FOR_A_VALUE = re.compile(r"(?i)(?:what|how much)(?:(?: is| are|['’]s) (?P<noun>.+?)| do(?:es)? (?P<thing>.+) cost)\W*")
_REPLIES = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}


class Asked(NamedTuple):
    question: Formula | str
    """A string is a variable whose value is asked for."""
    told: Scenario = Scenario()
    """What the question itself says of the case, as "Can I return a gift card?" does."""


def question_for(variable: Variable) -> str:
    meaning = variable.meaning or variable.name.replace("_", " ")
    if variable.sort == LIST:
        return f"How many {re.sub(r'^(?:the|your) ', '', meaning)} are there?"
    if variable.sort.values:
        return f"What is {meaning}: {', '.join(variable.sort.values[:-1])} or {variable.sort.values[-1]}?"
    if variable.sort != TRUTH:
        noun = f'the amount in "{meaning.replace(NUMBER, "…")}"' if NUMBER in meaning else meaning
        return f"What is {noun}{f', in {variable.sort.unit}' if variable.sort.unit else ''}?"
    clause = re.fullmatch(r"(you|they|it|this|(?:the|your) \w+) (\w+) (.+)", meaning)
    if clause and clause[2] in ("is", "are", "was", "were", "can", "will"):
        return f"{clause[2].title()} {clause[1]} {clause[3]}?"
    if clause and clause[2] == "have" and "participle" in lexicon.verb_forms(clause[3].split()[0]):
        return f"Is it true that {meaning}?"
    if clause and clause[1] in ("you", "they") and set(lexicon.verb_forms(clause[2])) == {"base"}:
        return f"Do {meaning}?"
    return f"Is it true that {meaning}?"


def asked_formally(question: str, rulebook: Rulebook) -> Asked | None:
    """For a name or a formula."""
    named = _BY_NAME.fullmatch(question.strip())
    if named and rulebook.source and (list_name := rulebook.source.list_of.get(named[1])):
        members = rulebook.source.variables[list_name].sort.values or [f"{list_name}_1"]
        advice = f"Ask for that of one member, as in {members[0]}_{named[1]}."
        raise InputError(f"{named[1]} is a value of each member of {list_name}", advice)
    if named and named[1] in rulebook.variables and named[1] not in rulebook.open_lists:
        return Asked(atom(named[1]) if rulebook.variables[named[1]].sort == TRUTH else named[1])
    formula = as_formula(question, rulebook) if re.search(r"[&|~=<>∀∃{]|^\w+$", question) else None
    return Asked(formula) if formula else None


def as_formula(text: str, rulebook: Rulebook) -> Formula | None:
    try:
        formula = _parsed(text.strip(" .?!"), rulebook)
    except InputError:
        return None
    formula = plain_formula(formula, rulebook) if _has_ranges(rulebook) else formula
    values = {value for variable in rulebook.variables.values() for value in variable.sort.values}
    for symbol in symbols_of([formula]):
        if not (symbol.is_number or symbol.name in values or symbol.name in rulebook.variables) or symbol.arity:
            names = (name for name in rulebook.variables if name not in rulebook.placeholders)
            raise InputError(f"there is no variable {symbol.name!r:.80}", nearest_name(symbol.name, names))
    return formula


def _has_ranges(rulebook: Rulebook) -> bool:
    return bool(rulebook.source) or any(sort.kind == "order" for sort in rulebook.declarations.values())


def _parsed(text: str, rulebook: Rulebook) -> Formula:
    """Only their declarations show that a name is a list, or that values have an order."""
    if not _has_ranges(rulebook):
        return parse(text)
    declarations = rulebook.declarations | (rulebook.source or rulebook).declarations
    (formula,) = parse_texts([Text(text)], declarations=declarations, is_rule=True).formulas
    return without_sorts(as_written(formula))


def asked_in_english(sentence: str, rulebook: Rulebook, vocabulary: Vocabulary) -> Asked | None:
    """None unless all of it is understood, and it is about an outcome."""
    nouns: set[Key] = set()
    question: Formula | str
    try:
        if for_a_value := _FOR_A_VALUE.fullmatch(sentence):
            said, noun = parse_phrase(for_a_value["noun"] or for_a_value["thing"], "Subject", is_by_you=True)
            (question, told), object = value_named(noun, CaseWords(said, vocabulary)), ""
        else:
            said, parts = parse_asked(sentence)
            names = new_nouns(re.sub(r"\bthe\b", "my", sentence), vocabulary)
            question, told, object = _yes_or_no(parts, CaseWords(said, vocabulary, names, nouns))
    except NotUnderstoodError:
        return None
    if rulebook.rules_for.keys().isdisjoint(rulebook.asked_about(question)):
        return None
    return Asked(question, Scenario(tuple(facts_of(told, sentence, rulebook)), (), frozenset(nouns), object))


def _yes_or_no(parts: Sequence[phrases.Part], reader: CaseWords) -> tuple[Formula, Formula, str]:
    """What is asked, what is supposed, and the noun to which something is to be done."""
    if not parts or parts[-1].role != "asked" or any(part.role != "supposed" for part in parts[:-1]):
        raise NotUnderstoodError
    draft, *others = drafts_of(parts[-1].statement, reader)
    if others or draft.exceptions or is_about_all(parts[-1]) or draft.result.operator == "not":
        raise NotUnderstoodError
    told = all_of(draft.kind, draft.condition, *(reader.statement(part.statement) for part in parts[:-1]))
    for phrase in parts[-1].walk():
        match phrase:
            case phrases.Verb(word=verb, items=(phrases.Noun(words=(noun,)), *_)) if verb not in ("", "get", "receive"):
                return draft.result, told, noun.key
    return draft.result, told, "it" if any(word.key == "it" for word in reader.said) else ""


def answered(
    pairs: Iterable[tuple[str, object]], rulebook: Rulebook, vocabulary: Vocabulary
) -> tuple[list[Fact], list[Note]]:
    """The facts in questions that the asker has answered. Their order plays no part."""
    exact = {question_for(variable): name for name, variable in rulebook.variables.items()}
    facts, notes = [], []
    for question, answer in sorted((question.strip(), str(answer).strip()) for question, answer in pairs):
        source = f"{question} {answer}"
        if question in exact or re.fullmatch(r"\w+", question):
            facts.append(given(rulebook, exact.get(question, question), answer)._replace(source=source))
        elif (reply := _REPLIES.get(answer.lower().rstrip(".!"))) is None:
            raise InputError(f"the answer to {question!r:.80} must be yes or no", "Give any other value by its name.")
        elif condition := _condition_in(question, rulebook, vocabulary):
            facts.append(Fact(condition if reply else negate(condition), source))
        else:
            notes.append(Note(Kind.LEFT_OUT, f'"{question}" is not in the words of any condition, and is left out.'))
    return facts, notes


def _condition_in(question: str, rulebook: Rulebook, vocabulary: Vocabulary) -> Formula | None:
    said, parts = parse_sentence(question, is_by_you=True)
    if [part.role for part in parts] != ["asked"] or any(word.key == "not" for word in said):
        return None
    try:
        condition = CaseWords(said, vocabulary).statement(parts[0].statement)
    except NotUnderstoodError:
        return None
    return condition if rulebook.rules_for.keys().isdisjoint(rulebook.names_in([condition])) else None
