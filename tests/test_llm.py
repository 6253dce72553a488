"""The llm reader, through the real openai client and a loopback server."""

import json
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from arglogic import LLM, BackendError, InputError, LLMReader, read, similarity, verify
from tests.llm_server import LLMServer, completion, failure

TEXT = "If it rains, the street is wet. The street is wet. So it rains."
KEY = "sk-secret-0123456789"


def encoding(*formulas, atoms=(("r", "it rains"), ("w", "the street is wet"))):
    *premises, conclusion = ({"sentence": n, "formula": f} for n, f in enumerate(formulas, 1))
    declared = [{"name": name, "meaning": meaning} for name, meaning in atoms]
    return {"atoms": declared, "premises": premises, "conclusion": conclusion, "doubts": []}


FALLACY = encoding("r -> w", "w", "r")


@pytest.fixture
def reader(server):
    return LLMReader(LLM("small", base_url=server.url, api_key=KEY))


@pytest.fixture
def run(cli, server):
    return lambda *arguments: cli(*arguments, "--reader", "llm", "--base-url", server.url)


def test_a_fallacy_is_shown_and_never_sent_back(run, server):
    server.replies = [completion(FALLACY)]
    outcome = run("verify", "--text", TEXT)
    assert (outcome.status, len(server.requests)) == (1, 1)
    assert "If it rains, the street is wet.\n       read as: if it rains, then the street is wet" in outcome.out
    assert "1 call, 120 tokens" in outcome.err


def test_the_schema_is_one_that_strict_mode_takes(server, reader):
    server.replies = [completion(FALLACY)]
    read(TEXT, reader)
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    for part in schema, *schema["$defs"].values():
        assert (part["additionalProperties"], part["required"]) == (False, list(part["properties"]))


@pytest.mark.parametrize(
    ("first", "fault"),
    [
        (encoding("r ^ w", "w", "r"), "unexpected '^'"),
        (encoding("r -> x", "w", "r"), "uses x, which is not among the atoms"),
        (encoding("r", "r", "r", "r"), "there is no sentence 4"),
        (encoding("r", "r", atoms=[("r", "it rains"), ("r", "it pours")]), "two meanings"),
        (encoding("r", "s", atoms=[("r", "it rains"), ("s", "It rains.")]), "two atoms have the meaning"),
        (encoding("true", atoms=[("true", "it rains")]), "cannot name an atom"),
        ({"answer": "valid"}, "atoms: Field required"),
        ("This argument is a fallacy.", "holds no JSON"),
        ("", "the reply is empty"),
        (None, "the reply is empty"),
    ],
)
def test_a_malformed_reply_goes_back_with_its_error(server, reader, first, fault):
    server.replies = [completion(first), completion(FALLACY)]
    assert verify(*read(TEXT, reader)).status == "invalid"
    assert fault in server.requests[1]["messages"][-1]["content"]


def test_repairs_are_bounded(server, reader):
    server.replies = [completion("no")]
    with pytest.raises(InputError, match="no usable reply in 3 attempts"):
        read(TEXT, reader)
    assert len(server.requests) == 3
    server.replies = [completion(FALLACY)]  # a dead end is not kept, so a mended server gets its chance
    assert len(read(TEXT, reader)) == 1


@pytest.mark.parametrize("frame", ["```json\n%s\n```", "Sure {thing}:\n```\n%s\n```", "<think>{</think>Here: %s."])
def test_json_with_text_around_it(server, reader, frame):
    server.replies = [completion(frame % json.dumps(FALLACY))]
    assert len(read(TEXT, reader)) == len(server.requests) == 1


def test_a_corpus_shares_one_vocabulary(server, reader):
    renamed = encoding("w -> r", "r", "w", atoms=[("w", "It rains."), ("r", "The street is wet")])
    unrelated = encoding("r -> w", "w", "r", atoms=[("r", "Ann pays Bob"), ("w", "Bob pays Ann")])
    server.replies = list(map(completion, [FALLACY, renamed, unrelated]))
    a, b, c = (read(f"{TEXT[:-1]}{'!' * n}", reader)[0] for n in (1, 2, 3))
    assert (similarity(a, b).score, similarity(a, c).score) == (1, 0)


def test_a_dropped_sentence_is_a_caveat(run, server):
    server.replies = [completion(encoding("r & w", "w"))]
    outcome = run("verify", "--text", TEXT, "--json")
    assert (outcome.status, outcome.objects[0]["caveats"]) == (0, ['The encoding leaves out "So it rains."'])
    assert run("verify", "--text", TEXT, "--strict").status == 1


def test_a_conclusion_copied_into_the_premises_is_a_caveat(server, reader):
    reply = encoding("r -> w", "w", "r")
    reply["premises"].append(reply["conclusion"])
    server.replies = [completion(reply)]
    assert ["own sentence" in c or "a premise too" in c for c in read(TEXT, reader)[0].caveats] == [
        True,
        True,
    ]


def test_requests_overlap_and_keep_their_order(server, reader):
    together = threading.Barrier(4)

    def echo(request):
        together.wait(20)
        sentence = json.loads(request["messages"][1]["content"])["sentences"]["1"]
        return completion(encoding("p", atoms=[("p", sentence)]))

    server.replies = [echo]
    texts = [f"clock {n} ticks" for n in range(8)]
    assert [list(argument.meanings.values()) for argument in read(texts, reader)] == [[text] for text in texts]


def test_a_failed_run_keeps_its_replies_and_a_rerun_makes_no_call(run, server):
    command = "verify", "--text", TEXT, "--text", TEXT.upper(), "--concurrency", 1, "--json"
    server.replies = [completion(FALLACY), failure(401, "no")]
    failed = run(*command)
    assert (failed.status, len(failed.objects)) == (2, 1)
    server.replies, server.requests = [completion(FALLACY)], []
    assert run(*command).out == run(*command).out
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [429, 500, 503])
def test_passing_failures_are_retried(server, reader, status):
    server.replies = [failure(status, "busy"), failure(status, "busy"), completion(FALLACY)]
    assert len(read(TEXT, reader)) == 1


@pytest.mark.parametrize("option", ["temperature", "response_format"])
def test_a_rejected_option_is_dropped_with_a_warning(run, server, option):
    refusal = failure(400, f"Unsupported parameter: '{option}'", param=option)
    server.replies = [lambda request: refusal if option in request else completion(FALLACY)]
    outcome = run("verify", "--text", TEXT)
    assert outcome.status == 1
    assert f"rejects '{option}'" in outcome.err


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (failure(401, f"Incorrect API key: {KEY}"), "rejected the API key"),
        (failure(404, "model not found"), "has no model 'gpt-4o-mini'"),
        (failure(429, "slow down"), "rate limit"),
        (failure(502, "oops"), "keeps failing"),
        (failure(400, "long", code="context_length_exceeded"), "too long for the model"),
        ((200, "<html>Welcome</html>"), "did not reply with a chat completion"),
        ((200, {"choices": []}), "did not reply with a chat completion"),
        (failure(400, "no", code="content_filter"), "the model refused"),
        (completion(None, refusal="I won't."), "the model refused"),
        (completion('{"atoms": [', finish_reason="length"), "cut off at its token limit"),
        (completion(f"Your key is {KEY}"), "no usable reply"),
    ],
)
def test_failures_are_explained_without_the_key(run, server, monkeypatch, reply, message):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.replies = [reply]
    outcome = run("verify", "--text", TEXT)
    assert (outcome.status, server.keys[0]) == (2, f"Bearer {KEY}")
    assert message in outcome.err
    assert KEY not in outcome.out + outcome.err
    assert KEY.encode() not in Path("cache.db").read_bytes()


def test_no_key_and_no_server():
    with pytest.raises(BackendError, match="no API key"):
        read(TEXT, "llm")
    with pytest.raises(BackendError, match="is not a URL"):
        read(TEXT, LLMReader(LLM(base_url="localhost:1")))
    with LLMServer() as stopped:
        pass
    with pytest.raises(BackendError, match="cannot connect"):
        read(TEXT, LLMReader(LLM(base_url=stopped.url)))


def test_the_base_url_comes_from_the_environment(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.replies = [completion(FALLACY)]
    assert len(read(TEXT, "llm")) == 1


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE mine (x)", "not an arglogic cache"),
        (
            "CREATE TABLE t (x); PRAGMA application_id = 0x41726743; PRAGMA user_version = 99",
            "a newer arglogic",
        ),
    ],
)
def test_a_foreign_cache_is_left_alone(reader, script, message):
    with closing(sqlite3.connect("cache.db")) as database:
        database.executescript(script)
    before = Path("cache.db").read_bytes()
    with pytest.raises(BackendError, match=message):
        read(TEXT, reader)
    assert Path("cache.db").read_bytes() == before
