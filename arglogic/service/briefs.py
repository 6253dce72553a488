"""Each result with a few lines of text, since many clients show a model nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from arglogic.logic.syntax import parse
from arglogic.nl.feedback import clip, in_english
from arglogic.nl.policies import remarks
from arglogic.service import operations, requests
from arglogic.service.findings import Finding
from arglogic.service.operations import Records
from arglogic.service.records import readings
from arglogic.service.setup import Setup


def _brief(record: dict[str, Any], lines: Iterable[str], last: Iterable[str] = ()) -> Records:
    caveats = (f"Caveat: {text}" for text in record.get("caveats", ()))
    assumptions = (f"Assumed: {text}" for text in record.get("assumptions", ()))
    return [{"record": record, "lines": [*lines, *caveats, *assumptions, *last]}]


def _of_finding(finding: Finding, key: str, request: requests.Formulas) -> Records:
    record: dict[str, Any] = operations.with_situations(finding, key, request) | {
        "readings": readings(finding.argument)
    }
    *premises, conclusion = map(clip, record["readings"])
    lines = [
        f"{finding.outcome}{', with caveats' if record['caveats'] else ''}. Read as:",
        *(f"{number}. {text}" for number, text in enumerate(premises, 1)),
        f"{'So' if key == 'status' else 'Asked'}: {conclusion}",
        *finding.reasons(),
        *filter(None, (record.get("proof"), record.get("no_proof"))),
    ]
    unchecked = (f'No situations were found for "{clip(sentence)}"' for sentence in record.get("unchecked", []))
    return _brief(record, lines, [*_to_confirm(record.get("to_confirm", [])), *unchecked])


def _to_confirm(situations: Sequence[dict[str, Any]]) -> Iterator[str]:
    if situations:
        yield "Confirm that each sentence says the same of these situations. If one does not, its formula is wrong."
    for sentence, own in groupby(situations, lambda situation: situation["sentence"]):
        yield f'"{clip(sentence)}"'
        yield from (f"  {'allows' if case['allowed'] else 'rules out'}: {clip(case['situation'])}" for case in own)


def verify(request: requests.FormulasToVerify, _: Setup) -> Records:
    return _of_finding(operations.verified(operations.arguments_in(request)[0], request.proof), "status", request)


def ask(request: requests.Formulas, _: Setup) -> Records:
    return _of_finding(operations.asked(operations.arguments_in(request)[0]), "answer", request)


def check_proof(request: requests.Proof, setup: Setup) -> Records:
    (record,) = operations.check_proof(request, setup)
    if not record["correct"]:
        return _brief(record, ["not correct.", *(f"Line {each['line']}: {each['cause']}" for each in record["faults"])])
    sequent = f"{', '.join(record['premises'])} |- {record['conclusion']}".strip()
    return _brief(
        record, [f"correct. It proves {sequent}", f"The conclusion says: {in_english(parse(record['conclusion']), {})}"]
    )


def compare(request: requests.Pair, setup: Setup) -> Records:
    (record,) = operations.compare(request, setup)
    terms = f"{record['premises']:.4g} for the premises, and {record['conclusions']:.4g} for the conclusions"
    lines = [f"The similarity is {record['score']:.4g}: {terms}."]
    for number, argument in enumerate(record["arguments"], 1):
        lines.append(clip(f"{number}. {', '.join(argument['premises'])} |- {argument['conclusion']}"))
        lines += (f"Caveat: {text}" for text in argument["caveats"])
    return _brief(record, lines)


def list_rules(request: requests.AboutPolicy, setup: Setup) -> Records:
    (record,) = operations.list_rules(request, setup)
    lines = []
    for heading, are_outcomes in (("Conditions, which a case gives:", False), ("Outcomes:", True)):
        own = (each for each in record["variables"] if each["is_outcome"] == are_outcomes)
        lines += [heading, *map(_variable, own)]
    unread = (f"Unread {number}: {each['text']}" for number, each in enumerate(record["unread"], 1))
    policy = operations.policy_for(request, setup)
    return _brief(
        record, [*lines, "Rules:", *_rules(record["rules"]), *unread, *remarks(policy.review, policy.rulebook)]
    )


def _variable(variable: dict[str, Any]) -> str:
    of_list = f", for each member of {variable['list']}" if "list" in variable else ""
    return f"{variable['name']} ({variable['sort']}{of_list}): {variable['meaning']}"


def _rules(rules: Iterable[dict[str, Any]]) -> Iterator[str]:
    for rule in rules:
        priority = f" (overrides {', '.join(rule['overrides'])})" if rule["overrides"] else ""
        yield f"{rule['id']}: {rule['formula']}{priority}"
        yield from (f"Caveat: {text}" for text in rule["caveats"])


def decide(request: requests.Case, setup: Setup) -> Records:
    (record,) = operations.decide(request, setup)
    lines = [f"The reply is {record['finding']}."] if "finding" in record else []
    if record["read_as"] or not lines:
        lines.append(
            f"{record['value'] or record['answer']}. Asked: {record['read_as'] or 'nothing that a rule is about'}."
        )
    claims = record.get("claims", [])
    lines += (f'{claim["finding"]}: "{claim["text"]}" {claim["correction"]}'.strip() for claim in claims)
    lines += (f"Fact: {fact['formula']}" for fact in record["facts"])
    rules = (*record["rules"], *(rule for claim in claims for rule in claim["rules"]))
    lines += dict.fromkeys(f"Rule {r['id']}: {r['source' if r['is_as_quoted'] else 'formula']}" for r in rules)
    if len(record["steps"]) > 1:
        lines += (f"So {step}." for step in record["steps"])
    return _brief(record, [*lines, *(f"Ask next: {question}" for question in record["ask_next"])])


def guide(request: requests.Document, setup: Setup) -> Records:
    (record,) = operations.guide(request, setup)
    return _brief(record, [record["guide"], "The document:", *(f"{n}. {s}" for n, s in record["sentences"].items())])


def write_policy(request: requests.NewRulebook, setup: Setup) -> Records:
    (record,) = operations.write_policy(request, setup)
    lines = []
    for rule in record["rules"]:
        lines += [f"{rule['id']} reads: {rule['english']}", *(f"Caveat: {text}" for text in rule["caveats"])]
    return _brief(record, [*lines, *record["problems"], "The rulebook:", record["rulebook"]])
