"""Have a model write a document's rulebook, or just the part of it that has changed.

1. Of an earlier version, keep all whose sentences are still there.
2. The model translates the other sentences, a section at a time.
3. The conflicts and gaps that the solver finds go back to it, once.
4. A fresh conversation takes a second look at the new rules.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from arglogic.errors import LimitError
from arglogic.nl.models import LLM, UnusableReplyError, consult
from arglogic.nl.policies.document import Block
from arglogic.nl.policies.rulings import remarks
from arglogic.nl.policies.sections import title_of
from arglogic.nl.policies.translated import prompts
from arglogic.nl.policies.translated.entries import Entries, entry_of, finished, with_doubts, with_entries
from arglogic.nl.policies.translated.second_look import doubts_about
from arglogic.nl.policies.translated.sentences import Sentence, numbered, sections_of, sections_with, sentences_of
from arglogic.nl.policies.vetting import BETWEEN_SENTENCES
from arglogic.nl.translation import as_json
from arglogic.policies import Quote, Rule, Rulebook, review, rulebook_text

_UNCHECKED = "a language model wrote it, and no second look has checked it."
_NO_RULES = Rulebook({}, ())


def written_by_model(blocks: Sequence[Block], llm: LLM, old: Rulebook | None = None) -> Rulebook:
    """Raises `InputError` if the model gives no usable reply. The replies so far are cached."""
    sentences = sentences_of(blocks)
    rulebook, covered = _kept(old or _NO_RULES, sentences)
    rulebook = replace(rulebook, title=_title(blocks))
    fixed = {entry_of(rule) for rule in rulebook.rules}
    by_number = {sentence.number: sentence for sentence in sentences}
    for section in sections_of(sentences):
        if to_cover := [sentence for sentence in section if sentence.number not in covered]:
            request = {"document": numbered(section), "translate": [sentence.number for sentence in to_cover]}
            accept = partial(with_entries, rulebook, sentences=by_number, to_cover=to_cover, fixed=fixed)
            rulebook = consult(llm, prompts.WRITE, as_json(request | _so_far(rulebook)), Entries, accept)
            covered |= {sentence.number for sentence in to_cover}
    if old:
        rulebook = _with_old_priorities(rulebook, old, fixed)
    if any(entry_of(rule) not in fixed for rule in rulebook.rules):
        rulebook = _mended(rulebook, sentences, llm, fixed)
    new = {entry_of(rule) for rule in rulebook.rules} - fixed
    return finished(with_doubts(rulebook, doubts_about(rulebook, new, sentences, llm)))


def written_by_agent(blocks: Sequence[Block], entries: Entries) -> Rulebook:
    """Each rule has a caveat until a person vets it. Raises `InputError` for a fault of form."""
    sentences = sentences_of(blocks)
    by_number = {sentence.number: sentence for sentence in sentences}
    rulebook = with_entries(replace(_NO_RULES, title=_title(blocks)), entries, by_number, sentences)
    return finished(with_doubts(rulebook, {rule.id: [_UNCHECKED] for rule in entries.rules}))


def _title(blocks: Sequence[Block]) -> str:
    title = title_of(blocks)
    return title.text if title else ""


def _so_far(rulebook: Rulebook) -> dict[str, object]:
    """Without the quotes, which would repeat the document."""
    if not rulebook.variables:
        return {}
    rules = tuple(rule._replace(quote=Quote(), doubts=(), mark="") for rule in rulebook.rules)
    return {"rulebook": rulebook_text(replace(rulebook, rules=rules, unread=(), set_aside=()))}


def _kept(old: Rulebook, sentences: Sequence[Sentence]) -> tuple[Rulebook, set[int]]:
    """With the numbers of the sentences that this accounts for. A rule with no quote is a person's own, and stays."""
    quotes = {sentence.quote.text: sentence.quote for sentence in reversed(sentences)}

    def is_kept(rule: Rule) -> bool:
        return not rule.quote.text or all(words in quotes for words in _sentences_in(rule))

    kept = {rule.id: rule for rule in old.rules if is_kept(rule)}
    rules = []
    for rule in kept.values():
        place = quotes[_sentences_in(rule)[0]].place if rule.quote.text else ""
        overrides = tuple(id for id in rule.overrides if id in kept)
        rules.append(rule._replace(quote=Quote(rule.quote.text, place), overrides=overrides))
    unread = tuple(one._replace(quote=quotes[one.quote.text]) for one in old.unread if one.quote.text in quotes)
    set_aside = tuple(quotes[quote.text] for quote in old.set_aside if quote.text in quotes)
    accounted = {words for rule in rules for words in _sentences_in(rule)}
    accounted |= {quote.text for quote in (*set_aside, *(one.quote for one in unread))}
    accounted -= {words for rule in old.rules if rule.id not in kept for words in _sentences_in(rule)}
    covered = {sentence.number for sentence in sentences if sentence.quote.text in accounted}
    return replace(old, rules=tuple(rules), unread=unread, set_aside=set_aside), covered


def _sentences_in(rule: Rule) -> list[str]:
    return rule.quote.text.split(BETWEEN_SENTENCES)


def _with_old_priorities(rulebook: Rulebook, old: Rulebook, fixed: Collection[str]) -> Rulebook:
    """A kept rule that overrode one which is gone overrides the new rules about that outcome, with a caveat."""
    rules = []
    for rule in rulebook.rules:
        if entry_of(rule) in fixed and len(old.by_id[rule.id].overrides) > len(rule.overrides):
            new = [other for other in rulebook.rules_for[rule.outcome] if entry_of(other) not in fixed]
            rivals = [other.id for other in new if other.id not in rulebook.exceptions[rule.id]]
            doubt = "a rule that it overrode has changed, and it is taken to override the new one."
            if rivals:
                rule = rule._replace(overrides=(*rule.overrides, *rivals), doubts=(*rule.doubts, doubt))
                rule = rule._replace(mark="") if rule.mark == "vetted" else rule
        rules.append(rule)
    return replace(rulebook, rules=tuple(rules))


def _mended(rulebook: Rulebook, sentences: Sequence[Sentence], llm: LLM, fixed: Collection[str]) -> Rulebook:
    """What is left, or cannot be mended, is shown by the review."""
    with suppress(LimitError, UnusableReplyError):
        found = review(rulebook)
        found = found._replace(unused=(), alike=(), overlaps=(), longest_list=None)
        if problems := list(remarks(found, rulebook)):
            request = {"document": numbered(_about(problems, rulebook, sentences)), "problems": problems}
            by_number = {sentence.number: sentence for sentence in sentences}
            accept = partial(with_entries, rulebook, sentences=by_number, to_cover=(), fixed=fixed)
            return consult(llm, prompts.MEND, as_json(request | _so_far(rulebook)), Entries, accept)
    return rulebook


def _about(problems: Sequence[str], rulebook: Rulebook, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sections with a rule or an outcome that the problems name."""
    words = {word.strip(",.:") for problem in problems for word in problem.split()}
    named = [rule for rule in rulebook.rules if not words.isdisjoint((rule.id, entry_of(rule), rule.outcome))]
    return sections_with({text for rule in named for text in _sentences_in(rule)}, sentences)
