"""The llm reader on a large model's real replies, through the real openai client and a loopback server."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from arglogic import LLM, LLMReader, load, read, similarity, verify
from tests.recording import EXAMPLES, replayed

REASONING, QUESTIONS, ARGUMENTS = EXAMPLES


@pytest.fixture
def run(cli, server):
    server.replies = [replayed]
    return lambda *arguments: cli(*arguments, "--reader", "llm", "--base-url", server.url)


def by_id(outcome):
    return {result["id"]: result for result in outcome.objects}


def remarks(result):
    return {note["kind"]: note["text"] for note in result["notes"]}


def test_the_first_mistake_comes_with_the_right_values_and_later_steps_only_carry_it(run):
    steps = by_id(run("verify", REASONING, "--json"))
    assert [steps[f"eggs.step{number}"]["status"] for number in (1, 2, 3)] == ["invalid"] * 3
    first = remarks(steps["eggs.step1"])["bad_step"]
    assert "The problem gives 24 for" in first and "in the end 22 for" in first
    assert remarks(steps["eggs.step2"])["carried"].startswith("This only carries on the mistake of step 1.")
    assert remarks(steps["eggs.step3"])["carried"].startswith("This only carries on the mistake of step 1.")


def test_a_right_solution_passes_and_its_steps_keep_their_numbers(run):
    steps = {name: step for name, step in by_id(run("verify", REASONING, "--json")).items() if "tickets" in name}
    assert {name: (step["status"], step["caveats"]) for name, step in steps.items()} == {
        f"tickets.step{number}": ("valid", []) for number in (2, 3, 4)
    }
    assert "Step 1: I will work out" in remarks(steps["tickets.step2"])["set_aside"]


def test_a_guess_is_a_mistake_though_it_could_be_true(run):
    steps = by_id(run("verify", REASONING, "--json"))
    statuses = [steps[f"race.step{number}"]["status"] for number in (1, 2, 3, 4)]
    assert statuses == ["valid", "valid", "invalid", "invalid"]
    assert "bad_step" in remarks(steps["race.step3"]) and "carried" in remarks(steps["race.step4"])


def test_questions_on_prose_a_table_and_an_amount(run):
    answers = by_id(run("ask", QUESTIONS, "--json"))
    assert {name: (answer["answer"], len(answer["caveats"])) for name, answer in answers.items()} == {
        "vote": ("no", 0),
        "paid": ("unknown", 0),
        "table": ("yes", 0),
        "value": ("value", 0),
        "scope": (answers["scope"]["answer"], 1),
        "orders": ("unknown", 0),
    }
    assert answers["value"]["value"] == "180"
    assert "it follows" in remarks(answers["scope"])["ambiguous"]


def test_questions_on_one_text_share_its_encoding_even_at_once(run, server):
    run("ask", QUESTIONS, "--json")
    kinds = [request["response_format"]["json_schema"]["name"] for request in server.requests]
    assert {kind: kinds.count(kind) for kind in kinds} == {"Source": 5, "Claims": 6, "SecondLook": 6}


def test_arguments_in_free_english(run):
    verdicts = by_id(run("verify", ARGUMENTS, "--json"))
    assert {name: verdict["status"] for name, verdict in verdicts.items()} == {
        "socrates": "valid",
        "because": "valid",
        "unmarked": "valid",
        "cited": "invalid",
        "wet": "invalid",
        "gap": "invalid",
        "stranger": "invalid",
    }
    assert verdicts["wet"]["form"] == "affirming the consequent"
    assert "You really ought to take the train." in remarks(verdicts["unmarked"])["doubt"]


def test_a_statement_is_one_atom_across_readers(server):
    server.replies = [replayed]
    text = load(ARGUMENTS)[0].text
    (by_model,), (by_rules,) = read(text, LLMReader(LLM(base_url=server.url))), read(text)
    assert similarity(by_model, by_rules).score == 1


def test_saved_encodings_give_the_same_verdicts_and_mark_what_is_unstated(run):
    statuses = [step["status"] for step in run("verify", REASONING, "--json", "--save", "steps.arg").objects]
    assert [verify(step).status for step in load("steps.arg")] == statuses
    assert "    # (unstated) " in Path("steps.arg").read_text("utf-8")


def test_a_dry_run_counts_the_requests_that_a_run_then_makes(run, server):
    (before,) = run("ask", QUESTIONS, "--json", "--dry-run").objects
    assert (before["texts"], server.requests) == (6, [])
    run("ask", QUESTIONS)
    assert before["requests"] == len(server.requests) == 17
    sent = sum(len(message["content"]) for request in server.requests for message in request["messages"])
    assert 0.8 < before["tokens"] / (sent / 4) < 1.5
    assert run("ask", QUESTIONS, "--json", "--dry-run").objects == [{"texts": 6, "requests": 0, "tokens": 0}]


def test_a_cold_start_at_the_default_concurrency(server):
    server.replies = [replayed]
    command = [
        sys.executable,
        "-m",
        "arglogic",
        "ask",
        QUESTIONS,
        "--reader",
        "llm",
        "--base-url",
        server.url,
        "--json",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [json.loads(line)["id"] for line in printed.splitlines()] == [passage.id for passage in load(QUESTIONS)]
