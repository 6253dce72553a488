"""Find what of an earlier rulebook still stands, now that its document has changed.

A sentence is unchanged if its words are, and so is its setting: its headings, its whole list, or its table's header.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from arglogic.nl.policies.translated.entries import entry_of
from arglogic.nl.policies.translated.numbered_sentences import Sentence, digest_of
from arglogic.policies import Doubt, Quote, Rule, Rulebook, Unread

logger = logging.getLogger("arglogic")


def kept_of(old: Rulebook, sentences: Sequence[Sentence]) -> tuple[Rulebook, set[int]]:
    """With the numbers of the sentences that it accounts for."""
    before, now = _settings(old.digests), _settings(sentence.digest for sentence in sentences)
    unchanged = {
        sentence.quote.text: sentence.quote
        for sentence in reversed(sentences)
        if not before or before.get(digest_of(sentence.quote.text)) == now[digest_of(sentence.quote.text)]
    }

    def is_kept(rule: Rule) -> bool:
        """Words that were never in the document are a person's own."""
        from_document = [
            words for words in rule.quote.sentences if words and (not before or digest_of(words) in before)
        ]
        return all(words in unchanged for words in from_document)

    kept = {rule.id: rule for rule in old.rules if is_kept(rule)}
    for entry in dict.fromkeys(entry_of(rule) for rule in old.rules if rule.mark and rule.id not in kept):
        logger.warning("%s was marked by a person, but its sentences have changed, so it is written anew", entry)
    rules = []
    for rule in kept.values():
        place = unchanged.get(rule.quote.sentences[0], rule.quote).place
        overrides = tuple(id for id in rule.overrides if id in kept)
        rules.append(rule._replace(quote=Quote(rule.quote.text, place), overrides=overrides))
    unread = tuple(
        Unread(unchanged[quote.text], () if old.rules_for.keys() <= set(outcomes) else outcomes)
        for quote, outcomes in old.unread
        if quote.text in unchanged
    )
    set_aside = tuple(unchanged[quote.text] for quote in old.set_aside if quote.text in unchanged)
    accounted = {words for rule in rules for words in rule.quote.sentences}
    accounted |= {quote.text for quote in (*set_aside, *(one.quote for one in unread))}
    accounted -= {words for rule in old.rules if rule.id not in kept for words in rule.quote.sentences}
    covered = {sentence.number for sentence in sentences if sentence.quote.text in accounted & unchanged.keys()}
    return replace(old, rules=tuple(rules), unread=unread, set_aside=set_aside), covered


def _settings(digests: Iterable[str]) -> dict[str, set[str]]:
    """By the digest of some words, those of the settings in which they stand."""
    settings = defaultdict(set)
    for digest in digests:
        words, _, setting = digest.partition(".")
        settings[words].add(setting)
    return dict(settings)


def with_old_priorities(rulebook: Rulebook, old: Rulebook, kept: Collection[str]) -> Rulebook:
    """A kept rule that overrode one which is gone overrides the new rules about that outcome, with a caveat.

    It is then no longer vetted. One that was changed on purpose gets no priority, so a person decides any conflict.
    """
    rules = []
    for rule in rulebook.rules:
        has_lost_some = entry_of(rule) in kept and len(old.by_id[rule.id].overrides) > len(rule.overrides)
        if has_lost_some and rule.mark != "changed":
            new = [other for other in rulebook.rules_for[rule.outcome] if entry_of(other) not in kept]
            if rivals := [other.id for other in new if other.id not in rulebook.exceptions[rule.id]]:
                doubt = "a rule that it overrode has changed, and it is taken to override the new one."
                doubts = (*rule.doubts, Doubt(doubt, where_it_applies=True))
                rule = rule._replace(overrides=(*rule.overrides, *rivals), doubts=doubts, mark="")
        rules.append(rule)
    return replace(rulebook, rules=tuple(rules))
