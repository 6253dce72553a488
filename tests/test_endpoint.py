"""What servers do, through the real openai client and a loopback server."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arglogic import LLM, BackendError, InputError, LLMReader, read
from arglogic.nl.models import DEFAULT_LLM, Schema, consult
from tests.llm_server import LLMServer, completion, failure

TEXT = "So Ann sings."
# One object serves as the reply for the claim and for the second look, each of which ignores the other's fields.
REPLY = {
    "symbols": [{"symbol": "sings", "sort": "truth", "meaning": "Ann sings anything"}],
    "sentences": [
        {"number": 1, "kind": "statement", "formulas": ["sings"], "other_readings": []}
        | {"answers": ["unclear", "unclear"], "missed_condition": "", "missed_claim": ""}
    ],
    "links": [],
    "assumptions": [],
    "worlds": [None],
}
KEY = "sk-secret-0123456789"


class Count(Schema):
    count: int


def count(server, **options):
    return consult(LLM("small", base_url=server.url, **options), "Count.", "a b", Count, lambda reply: reply.count)


@pytest.fixture
def reader(server):
    return LLMReader(LLM("small", base_url=server.url, api_key=KEY))


@pytest.fixture
def run(cli, server):
    return lambda *arguments: cli(*arguments, "--reader", "llm", "--base-url", server.url)


def test_the_schema_is_one_that_strict_mode_takes(server):
    server.replies = [completion({"count": 2})]
    assert count(server) == 2
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    assert (schema["additionalProperties"], schema["required"]) == (False, ["count"])


def test_the_instructions_say_the_schema_too(server):
    server.replies = [completion({"count": 2})]
    count(server)
    (request,) = server.requests
    said = request["messages"][0]["content"].splitlines()[-1]
    assert json.loads(said) == request["response_format"]["json_schema"]["schema"]


def test_a_bad_key_with_status_400_is_not_taken_for_a_missing_feature(server):
    server.replies = [(400, [{"error": {"code": 400, "message": "Please pass a valid API key"}}])]
    with pytest.raises(BackendError, match="rejected the API key"):
        count(server, api_key=KEY)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "content",
    [
        '```json\n{"count": 2}\n```',
        'In the set {a, b} there are {"two"}: {"count": 2}. Mind the }.',
        'A draft:\n```json\n{"count": 1}\n```\nCorrected:\n```json\n{"count": 2}\n```',
        '<THINK>{"count": 1}</THINK>{"count": 2} or {"other": 3}',
        [{"type": "thinking", "text": '{"count": 1}'}, {"type": "text", "text": '{"count"'}, {"text": ": 2}"}],
    ],
    ids=str,
)
def test_the_last_json_object_of_a_reply_counts(server, content):
    server.replies = [completion(content)]
    assert (count(server), len(server.requests)) == (2, 1)


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, "the request exceeds the available context size", type="exceed_context_size_error"),
        (400, {"object": "error", "message": "This model's maximum context length is 4096 tokens.", "code": 400}),
        failure(400, "The decoder prompt (length 9) is longer than the maximum model length of 8."),
        failure(400, "Your prompt was flagged.", code="invalid_prompt"),
        failure(200, "Prompt Too Long"),
        (200, {"object": "error", "message": "The maximum context length is 4096 tokens", "code": 400}),
        failure(413, "Payload"),
        (400, [{"error": {"code": 400, "message": "The input token count exceeds the maximum number allowed."}}]),
        (200, {"choices": [{"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        completion(None, finish_reason="content_filter: SAFETY"),
    ],
)
def test_a_text_that_the_server_cannot_take_spoils_its_record_alone(run, server, refusal):
    server.replies = [lambda request: refusal if "Bob" in request["messages"][-1]["content"] else completion(REPLY)]
    outcome = run("verify", "--text", "So Bob sings.", "--text", TEXT, "--json")
    assert (outcome.status, [found["id"] for found in outcome.objects], len(server.requests)) == (2, ["2"], 3)


def test_a_prompt_that_is_cut_in_silence_is_noticed(server, reader):
    server.replies = [completion(REPLY, prompt_tokens=2048)]
    with pytest.raises(InputError, match="kept only 2,048 tokens"):
        read(f"Ann sings{' a song' * 1100}. {TEXT}", reader)
    server.replies = [completion("no JSON", prompt_tokens=2048)]
    with pytest.raises(InputError, match="kept only 2,048 tokens"):  # the repair is no longer than the first turn
        read(TEXT, reader)
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("features", "status", "message"),
    [
        ({"temperature"}, 400, "Unsupported value: 'Temperature' does not support 0"),
        ({"response_format"}, 422, "JSON mode is not available"),
        ({"system"}, 400, "Developer instruction is not enabled"),
        ({"system"}, 500, "System role not supported"),
        ({"system"}, 500, "Conversation roles must alternate"),
        ({"system"}, 400, "Invalid prompt: System role not supported"),
        ({"system"}, 200, "Bad request"),
        ({"temperature", "response_format"}, 400, "Invalid parameters"),
    ],
)
def test_just_what_a_server_rejects_is_dropped_with_a_warning(server, caplog, features, status, message):
    def used(request):
        return {*request, request["messages"][0]["role"]} & {"temperature", "response_format", "system"}

    server.replies = [lambda r: failure(status, message) if used(r) & features else completion({"count": 2})]
    assert count(server) == 2
    assert used(server.requests[-1]) == {"temperature", "response_format", "system"} - features
    assert "Count." in server.requests[-1]["messages"][0]["content"]
    assert {record.args[1] for record in caplog.records if record.name == "arglogic"} == features


def test_a_long_wait_stops_the_run_at_once(server):
    server.replies, server.wait = [failure(429, "slow down")], {"Retry-After": "600"}
    with pytest.raises(BackendError, match="try again in 600 seconds"):
        count(server)
    assert len(server.requests) == 1


def test_a_base_url_may_have_a_query(server):
    server.replies, server.url = [completion({"count": 2})], f"{server.url}?api-version=2024-10-21"
    assert (count(server), server.paths) == (2, ["/v1/chat/completions?api-version=2024-10-21"])


def test_a_key_that_is_an_ordinary_word_stays_in_a_reply(server):
    server.replies = [completion(REPLY)]
    (argument,) = read(TEXT, LLMReader(LLM(base_url=server.url, api_key="anything")))
    assert str(argument.conclusion) == '"ann sings anything"'


def test_a_failed_run_keeps_its_replies_and_a_rerun_makes_no_call(run, server):
    command = "verify", "--text", TEXT, "--text", "So Bob sings.", "--concurrency", 1, "--json"
    server.replies = [completion(REPLY), completion(REPLY), failure(401, "no")]
    failed = run(*command)
    assert (failed.status, len(failed.objects)) == (2, 1)
    server.replies, server.requests = [completion(REPLY)], []
    assert run(*command).out == run(*command).out
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [429, 500, 503])
def test_passing_failures_are_retried(server, reader, status):
    server.replies = [failure(status, "busy"), failure(status, "busy"), completion(REPLY)]
    assert len(read(TEXT, reader)) == 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (failure(401, f"Incorrect API key: {KEY}"), "rejected the API key"),
        (
            (400, [{"error": {"code": 400, "message": "API key not valid. Pass a valid API key."}}]),
            "rejected the API key",
        ),
        ((429, [{"error": {"code": 429, "message": "Out of quota"}}]), "The server said (HTTP 429): Out of quota"),
        ((200, [{"error": {"code": 503, "message": "Overloaded"}}]), "The server said (HTTP 503): Overloaded"),
        ((200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}), "the model refused"),
        (failure(404, "model not found"), f"has no model '{DEFAULT_LLM}'"),
        (failure(429, "slow down"), "rate limit"),
        (failure(502, "oops"), "is failing"),
        (failure(400, "long", code="context_length_exceeded"), "too long for the model"),
        ((200, "<html>Welcome</html>"), "did not reply with a chat completion"),
        ((200, {"choices": []}), "did not reply with a chat completion"),
        (failure(400, "no", code="content_filter"), "the model refused"),
        (completion(None, refusal="I won't."), "the model refused"),
        (completion('{"atoms": [', finish_reason="length"), "cut off at its token limit"),
        (completion(f"Your key is {KEY}"), "no usable reply"),
        (failure(200, "Out of credit", code=402), "The server said (HTTP 402): Out of credit"),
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
    server.replies = [completion(REPLY)]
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


def test_reasoning_effort_is_sent_and_has_its_own_place_in_the_cache(server):
    server.replies = [lambda request: completion({"count": len(request.get("reasoning_effort", ""))})]
    assert [count(server), count(server, reasoning_effort="low"), count(server, reasoning_effort="high")] == [0, 3, 4]


def test_a_reasoning_effort_that_is_rejected_is_never_dropped(server):
    rejection = failure(400, "Unsupported value of reasoning_effort")
    server.replies = [lambda request: rejection if "reasoning_effort" in request else completion({"count": 2})]
    with pytest.raises((BackendError, InputError), match="reasoning_effort"):
        count(server, reasoning_effort="lots")
