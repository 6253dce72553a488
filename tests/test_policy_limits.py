"""Policies with very many rules."""

import pytest

from arglogic import InputError, read_policy
from arglogic.policies import review


def price_list(count, extra=""):
    lines = (f"r{number}: weight = {number} |- fee = {number}\n" for number in range(count))
    return f'@policy 1\nfee: number = "the fee"\nweight: number = "the weight"\n{"".join(lines)}{extra}'


def test_a_thousand_rules_for_one_outcome_are_reviewed():
    extra = "twice: weight = 700 |- fee = 1\nnever: weight < 0, weight > 1 |- fee = 2\n"
    reviewed = review(read_policy(price_list(1_001, extra)).rulebook)
    assert reviewed.conflicts == ((("r700", "twice"), {"weight": "700"}),)
    assert reviewed.never_apply == ("never",)


def test_bands_that_share_only_an_end_conflict_wherever_they_lie():
    for shared in (100, 101):
        bands = [f"weight {'>=' if low == shared else '>'} {low}, weight <= {low + 1}" for low in range(120)]
        lines = "".join(f"r{low}: {band} |- fee = {low}\n" for low, band in enumerate(bands))
        reviewed = review(read_policy(price_list(0, lines)).rulebook)
        assert reviewed.conflicts == (((f"r{shared - 1}", f"r{shared}"), {"weight": str(shared)}),)


def test_a_thousand_rules_for_one_outcome_are_asked():
    policy = read_policy(price_list(1_001))
    assert policy.ask("fee", {"weight": 1000}).value == "1000"


@pytest.mark.parametrize(
    "text",
    [price_list(20_001), "".join(f"The fee is ${number} if the weight is {number} kg.\n" for number in range(20_001))],
    ids=["rulebook", "document"],
)
def test_too_many_rules_are_refused_before_any_is_read(text, monkeypatch):
    monkeypatch.delattr("arglogic.nl.policies.document_rules.statement_in")
    monkeypatch.delattr("arglogic.policies.parsing.parse_texts")
    with pytest.raises(InputError, match="more rules than the limit of 20,000"):
        read_policy(text)
