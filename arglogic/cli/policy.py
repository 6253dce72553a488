"""`arglogic policy`"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from arglogic.cli.batch import Exit
from arglogic.cli.inputs import refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, Json
from arglogic.cli.terminal import Styled, note, show, show_json
from arglogic.errors import InputError
from arglogic.formats.files.output import Kind, check_outputs, write_text
from arglogic.formats.policies.case_writer import write_boundary_cases
from arglogic.formats.policies.policy_files import read_policy
from arglogic.nl import policies
from arglogic.nl.feedback import counted
from arglogic.nl.policies import Policy, case_in_english, for_case, remarks, rule_in_english
from arglogic.policies import Difference, longest_to_review, rulebook_text
from arglogic.report.rendering import render

_KINDS: dict[str, Kind] = {".arg": "rulebook", ".html": "policy page", ".csv": "cases"}


def policy(
    english: EnglishOptions,
    file: Annotated[Path, Argument(help="Markdown, text, HTML, Word, PDF, or an .arg rulebook.", show_default=False)],
    out: Annotated[
        Path | None, Option(help="A rulebook (.arg), a page for review (.html) or test cases (.csv) to write.")
    ] = None,
    against: Annotated[Path | None, Option(metavar="OLD", help="An earlier version, to compare with.")] = None,
    encoding: Annotated[str | None, Option(help="The file's encoding, if not UTF-8, UTF-16 or Windows-1252.")] = None,
    as_json: Json = False,
) -> None:
    """Read a policy into rules, and show each beside its words, with what is unread or in conflict.

    With --reader llm, a model writes a document's rules, or takes a second look at a rulebook's.
    With --against, show the cases that two versions decide differently. The exit status is then 1 if there are any.
    """
    if out and out.suffix.lower() not in _KINDS:
        raise InputError("--out must end in .arg, .html or .csv")
    refuse_to_overwrite(out, [str(path) for path in (file, against) if path])
    if out:
        check_outputs({out: _KINDS[out.suffix.lower()]})
    llm = english.llm if english.reader == "llm" else None
    old = read_policy(against, llm=llm) if against else None
    found = read_policy(file, llm=llm, against=old, encoding=encoding)
    if llm and file.suffix.lower() == ".arg":
        found = Policy(policies.looked_over(found.rulebook, llm))
    changes = found.differences(old) if old else []
    reworded = _reworded(found, old, has_changes=bool(changes)) if old else {}
    said = [_in_english(change, found, old) for change in changes if old]
    has_lists = old and (found.rulebook.open_lists or old.rulebook.open_lists)
    longest = longest_to_review(found.rulebook, old.rulebook) if old and has_lists else None
    if out and out.suffix.lower() == ".arg":
        write_text(out, "rulebook", rulebook_text(found.rulebook))
    elif out and out.suffix.lower() == ".csv":
        write_boundary_cases(out, found)
    elif out:
        page = render(
            "policy.html", policy=found.as_dict(), remarks=list(remarks(found.review, found.rulebook)), changes=said
        )
        write_text(out, "policy page", page)
    if as_json:
        sentences = [{"version": version, "text": text} for text, version in reworded.items()]
        compared: dict[str, Any] = {"differences": [change._asdict() for change in changes], "reworded": sentences}
        compared["longest_list"] = longest
        show_json(found.as_dict() | (compared if old else {}))
    elif old:
        _show_changes(said, reworded, longest)
    else:
        _show(found)
    if out:
        note(f"Wrote {out}.")
    raise typer.Exit(Exit.NOT_VALID if changes or reworded else Exit.DONE)


def _reworded(new: Policy, old: Policy, has_changes: bool) -> dict[str, str]:
    """The sentences that only one version has, and that no change of the rules accounts for. Each has its version."""
    with_rules = not has_changes and all(any(rule.quote.text for rule in one.rulebook.rules) for one in (new, old))

    def sentences(version: Policy) -> set[str]:
        rulebook = version.rulebook
        quotes = [*rulebook.set_aside, *(rule.quote for rule in rulebook.rules if with_rules)]
        unread = {f"{unread.quote.text} (unread)" for unread in rulebook.unread}
        return unread | {quote.text for quote in quotes if quote.text}

    before, after = sentences(old), sentences(new)
    return dict.fromkeys(sorted(before - after), "old") | dict.fromkeys(sorted(after - before), "new")


def _show(found: Policy) -> None:
    rulebook, last = found.rulebook, None
    for rule in sorted(rulebook.rules, key=lambda rule: not rule.caveats):
        if rule.quote != last and rule.quote.text:
            show(Styled(f"{rule.quote.place}  ", "dim"), rule.quote.text)
        last = rule.quote
        priority = f" (overrides {', '.join(rule.overrides)})" if rule.overrides else ""
        mark = {"vetted": " (vetted)", "changed": " (changed on purpose)"}.get(rule.mark, "")
        show("  ", Styled(rule.id, "bold"), f"  {rule_in_english(rule, rulebook)}{priority}{mark}")
        for doubt in rule.caveats:
            show("      ", Styled("Caveat:", "yellow"), f" {doubt}")
    for quote, _ in rulebook.unread:
        show(Styled("Unread", "yellow"), f", {quote.place}: {quote.text}")
    for remark in remarks(found.review, rulebook):
        show(Styled("Review:", "yellow"), f" {remark}")
    counts = counted(len(rulebook.rules), "rule"), counted(len(rulebook.rules_for), "outcome")
    show()
    show(
        Styled(
            f"{' for '.join(counts)}; {len(rulebook.unread):,} unread, {len(rulebook.set_aside):,} set aside", "bold"
        )
    )


def _show_changes(changes: list[str], reworded: dict[str, str], longest_list: int | None) -> None:
    for line in changes:
        show(line)
    if not changes and reworded:
        show("The rules that were read decide alike, but words have changed that they may not show.")
    elif not changes and longest_list is None:
        show("The rules of the two versions are equivalent.")
    elif not changes:
        show("The two versions decide alike.")
    if longest_list is not None:
        show(f"This covers lists of up to {counted(longest_list, 'member')}.")
    for text, version in reworded.items():
        show(Styled("Caveat:", "yellow"), f' only the {version} one has this sentence: "{text}"')


def _in_english(change: Difference, new: Policy, old: Policy) -> str:
    versions = [version.rulebook for version in (old, new)]
    before, after = versions if change.case is None else (for_case(change.case, version) for version in versions)
    meaning = {**before.meanings, **after.meanings}.get(change.outcome, change.outcome)
    where = "" if change.case is None else f", in this case: {case_in_english(change.case, new.rulebook)}"
    return f'"{meaning}" was {change.old} and is now {change.new}{where}.'
