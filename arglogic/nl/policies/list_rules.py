"""The rules of a sentence, and of one that leads to a list. A list is read only if it says how its items join."""

import re
from collections.abc import Sequence

from arglogic.logic.language import Formula, negate
from arglogic.nl.english import parse_sentence, phrases
from arglogic.nl.policies.conditions import LIST, Conditions, all_of, any_of, is_person
from arglogic.nl.policies.document import Item
from arglogic.nl.policies.drafts import Draft
from arglogic.nl.policies.predicate_meanings import IT, YOU
from arglogic.nl.policies.sentence_rules import drafts_of
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import NotUnderstoodError

_JOINING = (
    r"(?:(?:you meet )?(?:(?P<all>all|both)|(?P<none>none)|(?P<any>any|either|(?:at least |any )?one(?: or more)?))"
    r"(?: of)?(?: the following| these)?(?: conditions)?(?: appl(?:y|ies)| (?:is|are) (?:true|met))?)"
)
_AFTER_IF = re.compile(
    rf"(?i)(?P<rule>.*\b(?:if|when|unless))(?: (?P<start>you(?: are| have)?|it is))??(?: {_JOINING})?"
)
_EACH = re.compile(r"(?i)\b(?:any of )?the following(?: items| products)?\b")
_OVER_ALL_ITEMS = re.compile(r"(?i)\b(?:if|when|unless|only|must|need|ha(?:ve|s)|except|with|without|who|one|all)\b")
_AS_BEFORE = ("and", "then", "similarly", "likewise", "additionally", "moreover", "furthermore", "plus", "in")
_ENDING = re.compile(r"(?i)[,;]? (?P<word>and|or)$|[.,;]?$")


def statement_in(
    sentence: str, vocabulary: Vocabulary, listed: Formula | None = None
) -> tuple[phrases.Phrase, Conditions]:
    match parse_sentence(sentence):
        case said, (phrases.Part(role="given", statement=phrases.Phrase() as statement, doubt="", link=""),):
            if said[0].key in _AS_BEFORE or any(word.key in ("also", "too") for word in said):
                raise NotUnderstoodError  # the last sentence's condition may hold for this one
            reader = Conditions(said, vocabulary, listed)
            nouns = (
                noun
                for noun in statement.walk()
                if isinstance(noun, phrases.Noun) and noun.determiner not in ("pronoun", "number")
            )
            if sum(bool(noun.plural) or is_person(noun) for noun in nouns) > 1:
                reader.they |= {YOU, IT}  # as in "members can bring dogs if they are small"
            return statement, reader
    raise NotUnderstoodError


def list_drafts(lead: str, items: Sequence[Item], vocabulary: Vocabulary) -> list[Draft]:
    lead = lead.rstrip(": ")
    if conditional := _AFTER_IF.fullmatch(lead):
        listed = _joined(conditional, items, vocabulary)
        return drafts_of(*statement_in(f"{conditional['rule']} {LIST}", vocabulary, listed))
    texts, said = _texts(items)
    if any(item.items for item in items):
        raise NotUnderstoodError
    if (following := _EACH.search(lead)) and not _OVER_ALL_ITEMS.search(lead):  # it is said of each
        sentences = [f"{lead[: following.start()]}{text}{lead[following.end() :]}" for text in texts]
    elif lead.endswith(" must") and "or" not in said:
        sentences = [f"{lead} {text}" for text in texts]
    else:
        raise NotUnderstoodError
    return [draft for sentence in sentences for draft in drafts_of(*statement_in(sentence, vocabulary))]


def _texts(items: Sequence[Item]) -> tuple[list[str], set[str]]:
    """Without the "and" or "or" at their ends, and those words."""
    endings = [ending for item in items if (ending := _ENDING.search(item.text))]
    texts = [ending.string[: ending.start()] for ending in endings]
    return [text[:1].lower() + text[1:] for text in texts], {
        ending["word"].lower() for ending in endings if ending["word"]
    }


def _joined(lead: re.Match[str], items: Sequence[Item], vocabulary: Vocabulary) -> Formula:
    texts, said = _texts(items)
    said |= {word for word, group in (("and", "all"), ("or", "any"), ("or", "none")) if lead[group]}
    if len(said) != 1:
        raise NotUnderstoodError
    conditions = []
    for text, item in zip(texts, items, strict=True):
        if not item.items:
            statement, reader = statement_in(f"{lead['start'] or ''} {text}".strip(), vocabulary)
            conditions.append(reader.statement(statement))
        elif not lead["start"] and (inner := _AFTER_IF.fullmatch(f"if {text.rstrip(':')}")):
            conditions.append(_joined(inner, item.items, vocabulary))
        else:
            raise NotUnderstoodError
    joined = all_of(*conditions) if "and" in said else any_of(*conditions)
    return negate(joined) if lead["none"] else joined
