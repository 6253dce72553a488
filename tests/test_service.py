"""The HTTP API and the MCP server, through real clients."""

import asyncio
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2 as httpx
import psutil
import pytest
from google.genai._mcp_utils import mcp_to_gemini_tool
from mcp import Client, StdioServerParameters

from arglogic import Argument, load, read_policy
from arglogic.errors import LimitError
from arglogic.service import pool, setup
from arglogic.service.operations import decide, verify
from arglogic.service.requests import Case, RecordToVerify
from tests.conftest import EXAMPLES
from tests.llm_server import completion
from tests.serving import pigeons, serving

EASY = {"premises": ["p", "p -> q"], "conclusion": "q"}
RETURNS = EXAMPLES / "returns.md"
NEVER_LOADS = """
import sys, time

def wait(event, arguments):
    if event == "import" and arguments[0] == "pydantic" and "forkserver" in str(sys.orig_argv):
        open("loading", "w").close()
        time.sleep(600)

sys.addaudithook(wait)
"""


@pytest.fixture(scope="module")
def served():
    with serving("--policy", RETURNS, "--key", EXAMPLES / "key.arg") as found:
        yield found


def as_request(item):
    if isinstance(item, Argument):
        fields = {name: value for name, value in item.as_dict().items() if name in ("premises", "conclusion", "sorts")}
        return {"id": item.id, **fields, "meanings": item.meanings, **item.labels}
    english = {"text": item.text, "topic": item.topic, "claim": item.claim, "premises": list(item.premises) or None}
    return {"id": item.id, **english, **{name: value for name, value in item.labels.items() if name != "graph"}}


@pytest.mark.parametrize("command", ["verify", "ask"])
@pytest.mark.parametrize(
    "name",
    ["debate.arg", "debate.jsonl", "quantifiers.arg", "refund.arg", "key.arg", "opinions.csv", "comments.csv"],
)
def test_results_are_those_of_the_command(cli, served, command, name):
    replies = [served.post(command, as_request(item)) for item in load(EXAMPLES / name)]
    results = [each for reply in replies for each in reply.json().get("results", [])]
    assert replies and {reply.status_code for reply in replies} <= {200, 400}
    assert results == cli(command, EXAMPLES / name, "--json").objects


def test_the_other_results_are_those_of_their_commands(cli, served):
    def same(path, body, *command):
        return served.post(path, body).json()["results"] == cli(*command, "--json").objects

    proof = EXAMPLES / "dilemma.proof"
    assert same("check-proof", {"id": "dilemma", "proof": proof.read_text()}, "check-proof", proof)
    assert same("compare", {"arguments": ["p, q |- p & q", EASY]}, "compare", "p, q |- p & q", "p, p -> q |- q")
    assert same("verify", EASY | {"proof": True, "table": True}, "verify", "p, p -> q |- q", "--proof", "--table")
    assert same("policy", {}, "policy", RETURNS)
    case = {"question": "Can I return it?", "scenario": "It is a gift card."}
    assert same("ask", case, "ask", "--policy", RETURNS, "--question", case["question"], "--text", case["scenario"])


def test_the_description_has_each_operation(served):
    paths = served.get("openapi.json").json()["paths"]
    assert [path.removeprefix("/api/") for path in paths] == [
        "verify",
        "ask",
        "check-proof",
        "compare",
        "policy",
        "policy-guide",
        "write-policy",
    ]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"premises": ["p &"], "conclusion": "q"}, 400, "premise 1, column 4: unexpected end"),
        ({"premises": ["p ^ q"], "conclusion": "q"}, 400, 'use the notation "textbook"'),
        ({"premises": 3, "conclusion": "q"}, 400, "premises: it must be a list or a string"),
        ({"premises": ["p", {}], "conclusion": "q"}, 400, "premises.1: it must be a string"),
        ({"file": "/etc/passwd"}, 400, "no argument in this record"),
        ({"premise": "p", "conclusion": "p"}, 400, "Did you mean 'premises'?"),
        ({"conclusion": "p", "own": [[[]]]}, 400, "own"),
        ({"conclusion": "p", "sorts": {"n": "int"}}, 400, "'int' is no sort"),
        ([], 400, "must be a JSON object"),
        ({"text": "x" * 2_000_001}, 413, "at most 2,000,000 bytes"),
        (pigeons(14), 422, "limit|no answer within"),
    ],
)
def test_a_bad_request_is_told_why(served, body, status, message):
    reply = served.post("verify", body)
    assert reply.status_code == status and any(part in reply.json()["error"] for part in message.split("|"))


@pytest.mark.parametrize(
    ("sentence", "formula", "differs"),
    [
        ("Some cats are black.", "forall x (Cat(x) -> Black(x))", True),
        ("Some cats are black.", "exists x (Cat(x) & Black(x))", False),
        ("If it rains, then it pours.", "pours -> rains", True),
        ("If it rains, then it pours.", "rains -> pours", False),
        ("Ann is not a member.", "Member(ann)", True),
        ("Plungers suck.", "forall x (Plunger(x) -> Sucks(x))", False),
        ("Ann owes Bob.", "Owes(ann, bob)", False),
        ("The fee is over 30 USD.", "fee <= 30 USD", True),
        ("The fee is over 30 USD.", "fee > 30 USD", False),
    ],
)
def test_a_formula_is_held_against_the_grammar_s_reading(served, sentence, formula, differs):
    (found,) = served.post("verify", {"conclusion": formula, "sentences": [sentence]}).json()["results"]
    assert any(note["kind"] == "disagreement" for note in found["notes"]) == differs


@pytest.mark.parametrize(("rule", "caveats"), [("P(x) -> S(x)", 0), ("S(x) -> P(x)", 1)])
def test_a_converse_shows_against_the_other_sentences(served, rule, caveats):
    sentences = ["All plungers suck.", "Rex sucks.", "Rex is a plunger."]
    request = {"premises": [f"forall x ({rule})", "S(rex)"], "conclusion": "P(rex)", "sentences": sentences}
    (found,) = served.post("verify", request).json()["results"]
    assert [caveat[:24] for caveat in found["caveats"]] == ['In "All plungers suck.",'] * caveats


def test_sentences_come_back_with_situations_to_confirm(served):
    meanings = {"Owes(x, y)": "x owes y", "ann": "Ann", "bob": "Bob"}
    request = {"conclusion": "Owes(bob, ann)", "sentences": ["Ann owes Bob."], "meanings": meanings}
    (found,) = served.post("verify", request).json()["results"]
    situations = {case["situation"]: case["allowed"] for case in found["to_confirm"]}
    assert situations == {"True: Bob owes Ann.": True, "False: Bob owes Ann.": False}


@pytest.mark.parametrize(
    "text",
    [
        "Here is the cost of each item.\n\n| item | cost |\n|---|---|\n| pens | 6 |\n\nSo the total is 6 + 1 = 8.",
        "Step 1: 3 × 4 = 12\nStep 2: 12 + 5 = 18 → answer 18",
        "R&D costs rise. So prices rise.",
    ],
)
def test_the_page_reads_tables_and_arrows_as_prose(served, text):
    assert "invalid" in [
        step["outcome"] for step in served.post("page/check", {"text": text}).json()["results"][0]["steps"]
    ]


def test_lists_and_options(served):
    case = {"policy": (EXAMPLES / "order.arg").read_text("utf-8"), "question": "goods"}
    facts = {"customer": "guest", "items": [{"price": "$1.50", "quantity": 2}]}
    assert served.post("ask", case | {"facts": facts}).json()["results"][0]["value"] == "3 USD"
    refused = served.post("ask", case | {"facts": {"items": [{"prise": {"a": 1}}]}})
    assert (refused.status_code, "member 1 of items has the unknown field" in refused.text) == (400, True)
    results = served.post("ask", {"id": 7, "premises": ["p"], "options": ["p", "q"]}).json()["results"]
    assert [(result["id"], result["answer"]) for result in results] == [("7.option1", "yes"), ("7.option2", "unknown")]


def test_a_body_in_chunks_has_the_same_limit(served):
    chunks = (b" " * 100_000 for _ in range(21))
    assert httpx.post(f"{served.address}api/verify", content=chunks, trust_env=False).status_code == 413


def test_a_policy_is_never_a_file_s_name(served):
    reply = served.post("ask", {"policy": str(RETURNS), "question": "Can I return it?"})
    assert "Gift cards" not in reply.text and reply.json().get("results", [{}])[0].get("rules", []) == []


@pytest.mark.parametrize(
    "headers", [{"Host": "example.org"}, {"Host": "192.0.2.1"}, {"Origin": "http://example.org"}, {"Origin": "null"}]
)
def test_another_site_is_refused(served, headers):
    assert [served.post("verify", EASY, headers=headers).status_code, served.get("", headers=headers).status_code] == [
        403,
        403,
    ]


def test_beyond_loopback_a_token_is_needed():
    with serving("--host", "0.0.0.0") as served:
        tokens = "", "wrong", served.token
        statuses = [
            served.post("verify", EASY, headers={"Authorization": f"Bearer {each}".strip()}).status_code
            for each in tokens
        ]
        assert (statuses, served.get("").status_code) == ([401, 401, 200], 401)
        cookie = served.get(f"?token={served.token}").headers["set-cookie"]
        assert served.get("", headers={"Cookie": cookie.partition(";")[0]}).status_code == 200 and "HttpOnly" in cookie


def test_the_key_s_answers_stay_on_the_server(served):
    questions = served.get("api/page/setup").json()["questions"]
    assert [each["given"] for each in questions] == ["", "", "R → W, W ∴ R", "R → W, ¬W ∴ ¬R"]


def workers_of(served):
    """They are the children of the process that forks them."""
    return [worker for child in psutil.Process(served.process.pid).children() for worker in child.children()]


def survivors(processes, seconds):
    _, left = psutil.wait_procs(processes, timeout=seconds)
    return [process for process in left if process.status() != "zombie"]


def test_killed_workers_are_replaced_and_none_outlives_the_server():
    with serving() as served, ThreadPoolExecutor() as threads:
        hard = threads.submit(served.post, "verify", pigeons(14))
        while not any(worker.status() == "running" for worker in workers_of(served)):
            time.sleep(0.01)
        for worker in workers_of(served):
            worker.kill()
        assert hard.result().status_code == 503
        assert served.post("verify", EASY).json()["results"][0]["status"] == "valid"
        for process in psutil.Process(served.process.pid).children(recursive=True):
            process.kill()
        while (reply := served.post("verify", EASY)).status_code == 503:
            pass
        assert reply.json()["results"][0]["status"] == "valid"
        processes = psutil.Process(served.process.pid).children(recursive=True)
        served.process.kill()
        assert processes and survivors(processes, 60) == []


def test_a_process_that_is_still_loading_ends_with_the_server(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NEVER_LOADS)
    command = [sys.executable, "-m", "arglogic", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path)}) as server:
        while not (tmp_path / "loading").exists():
            assert server.poll() is None
            time.sleep(0.05)
        processes = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert processes and survivors(processes, 60) == []


def test_a_full_queue_and_a_slow_request_are_refused(monkeypatch):
    monkeypatch.setattr(pool, "MAX_WAITING", 2)
    monkeypatch.setattr(pool, "REQUEST_SECONDS", 0.2)

    async def run():
        requests = (RecordToVerify(**body) for body in (pigeons(14), EASY, EASY))
        return await asyncio.gather(*(workers.run(verify, each) for each in requests), return_exceptions=True)

    workers = pool.Pool(setup.Setup(), 2)
    try:
        slow, easy, extra = asyncio.run(run())
    finally:
        workers.close()
    assert (type(slow), easy.results[0]["status"], type(extra)) == (LimitError, "valid", pool.UnavailableError)


def test_a_port_that_is_taken_is_named(cli, served):
    outcome = cli("serve", "--port", served.address.split(":")[-1].strip("/"))
    assert outcome.status == 2 and "Address already in use" in outcome.err


def test_without_the_extra_the_commands_say_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert all("pip install '.[serve]'" in cli(command).err for command in ("serve", "mcp"))


def called(server, *calls):
    async def run():
        async with Client(server) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(run())


def started(*arguments):
    return StdioServerParameters(command=sys.executable, args=["-m", "arglogic", "mcp", *map(str, arguments)])


def test_an_agent_on_standard_streams():
    sentences = ["Ann is not a member.", "Members pay 5 dollars.", "Ann pays 5 dollars."]
    tools, (valid, doubted, value, proof, alike, broken, mistyped) = called(
        started(),
        ("verify", {"premises": ["forall x (Man(x) -> Mortal(x))", "Man(socrates)"], "conclusion": "Mortal(socrates)"}),
        (
            "verify",
            {
                "premises": ["Member(ann)", "∀x (Member(x) -> pays(x) = 6 USD)"],
                "conclusion": "pays(ann) = 6 USD",
                "sentences": sentences,
            },
        ),
        ("ask", {"premises": ["price = 240 USD", "fee = 15% * price"], "conclusion": "what is fee?"}),
        ("check_proof", {"proof": "p -> q :PR\n~q :PR\n  p :AS\n  q :->E 1, 3\n  ⊥ :~E 2, 4\n~p :~I 3-5"}),
        ("compare", {"arguments": ["p, q |- p & q", "p |- p"]}),
        ("verify", {"premises": ["p <- q"], "conclusion": "q"}),
        ("verify", {"premise": ["p"], "conclusion": "p"}),
    )
    assert [tool.name for tool in tools if tool.output_schema] == [
        *("verify", "ask", "check_proof", "compare"),
        *("policy_rules", "policy_ask", "policy_guide", "policy_write"),
    ]
    assert (valid.structured_content["status"], valid.structured_content["caveats"]) == ("valid", [])
    assert "So: socrates is Mortal" in valid.content[0].text or "So: Mortal(socrates)" in valid.content[0].text
    caveats = " ".join(doubted.structured_content["caveats"])
    assert '"Ann is not a member."' in caveats and "6 USD" in caveats
    assert "rules out: False: Member(ann)." in doubted.content[0].text
    assert (value.structured_content["value"], proof.structured_content["correct"]) == ("36 USD", True)
    assert alike.structured_content["score"] == 0.375
    assert (
        broken.is_error
        and "premise 1, column 3" in broken.content[0].text
        and "turn the conditional round" in broken.content[0].text
    )
    assert mistyped.is_error and mistyped.content[0].text == "premise: there is no such field"


def test_an_agent_writes_a_rulebook_and_checks_a_reply():
    document = {"document": "Members pay no postage, whichever parcel they send."}
    variables = [
        {"name": "member", "sort": "truth", "meaning": "you are a member"},
        {"name": "postage", "sort": "number USD", "meaning": "the postage"},
    ]
    rule = {"id": "r1", "sentences": [1], "text": "member |- postage = 3 USD", "overrides": [], "is_open": False}
    case = {"policy": RETURNS.read_text(), "facts": {"weight": "3 kg", "item_faulty": False}, "reply": "Just $4!"}
    _, (guide, written, listed, ruling) = called(
        started(),
        ("policy_guide", document),
        ("policy_write", document | {"variables": variables, "rules": [rule | {"hedge": ""}], "others": []}),
        ("policy_rules", {"policy": case["policy"]}),
        ("policy_ask", case | {"reply_claims": [{"sentence": 1, "kind": "this_case", "formula": "postage_fee = $4"}]}),
    )
    assert guide.content[0].text.endswith("1. Members pay no postage, whichever parcel they send.")
    assert "the formula has 3 USD, which the sentence does not mention" in written.content[0].text
    assert (
        read_policy(written.structured_content["rulebook"]).check("postage = $3", facts={"member": 1}).finding
        == "depends"
    )
    assert "weight (number kg): the weight" in listed.content[0].text
    assert ruling.structured_content["finding"] == "contradicted"


def test_the_servers_own_model_reads_cases_up_to_a_limit(server, monkeypatch):
    fact = {"formula": "gift_cards", "quote": "voucher"}
    server.replies = [completion({"question": "can_returned", "lists": [], "facts": [fact], "usual": [], "claims": []})]
    monkeypatch.setattr(pool, "MAX_MODEL_CASES", 1)
    workers = pool.Pool(setup.Setup(RETURNS.read_text(), llm={"model": "large", "base_url": server.url}), 1)
    in_english, by_name = Case(question="Will you take my voucher back?"), Case(question="can_returned")
    try:
        assert asyncio.run(workers.run(decide, in_english)).results[0]["answer"] == "no"
        with pytest.raises(pool.UnavailableError, match="limit of 1 cases in an hour"):
            asyncio.run(workers.run(decide, in_english))
        assert asyncio.run(workers.run(decide, by_name)).results[0]["answer"] == "unknown"
    finally:
        workers.close()
    assert [request["model"] for request in server.requests] == ["large"]


def schemas_within(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from schemas_within(inner)


def test_the_schemas_are_those_that_all_clients_take(served):
    tools, _ = called(f"{served.address}mcp")
    for tool in tools:
        (declared,) = mcp_to_gemini_tool(tool).function_declarations
        assert list(declared.parameters.properties) == list(tool.input_schema["properties"])
        for schema in schemas_within(tool.input_schema):
            assert isinstance(schema["type"], str) and (schema["type"] != "array" or schema["items"]["type"])
            assert schema.keys().isdisjoint({"additionalProperties", "anyOf", "$ref", "prefixItems"})


def test_arguments_are_taken_as_clients_send_them(served):
    unused = {"sentences": [], "meanings": None, "sorts": "", "notation": "", "proof": None}
    claims = [json.dumps({"sentence": 1, "kind": "this_case", "formula": "can_returned"})]
    _, (valid, ruling, *refused) = called(
        f"{served.address}mcp",
        ("verify", {"premises": '["p", "p -> q"]', "conclusion": "q", **unused}),
        ("policy_ask", {"facts": '{"gift_cards": true}', "reply": "Sure.", "reply_claims": claims, "policy": ""}),
        ("verify", {"premises": "p, q"}),
        ("policy_ask", {"facts": 3}),
        ("compare", {"arguments": ["p |- p", {"premise": "p"}]}),
    )
    assert (valid.structured_content["status"], ruling.structured_content["finding"]) == ("valid", "contradicted")
    assert [result.content[0].text for result in refused] == [
        "conclusion: it is missing\npremises: it must be a list",
        "facts: it must be an object or a list",
        "arguments.1: there is no field 'premise'. Did you mean 'premises'?",
    ]


def test_the_text_and_the_object_are_each_whole(served):
    rules = '@policy 2\na = "a"\nb = "b"\nr1: a |- b\n  @from line 1 "Up to 5 go."\nr2: a |- ~b\n'
    _, (warned, listed) = called(
        f"{served.address}mcp",
        ("verify", {"premises": ["PvQ"], "conclusion": "q"}),
        ("policy_rules", {"policy": rules}),
    )
    (warning,) = warned.structured_content["warnings"]
    assert f"Warning: {warning}" in warned.content[0].text
    assert "Rules r1 and r2 conflict" in listed.content[0].text and 'lacks "Up to 5"' in listed.content[0].text


def test_an_agent_over_http(served):
    tools, (found,) = called(
        f"{served.address}mcp", ("policy_ask", {"question": "can_returned", "facts": {"gift_cards": True}})
    )
    assert (len(tools), found.structured_content["answer"]) == (8, "no")
