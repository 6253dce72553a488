"""The MCP server: its tools, and what each tells a model."""

import asyncio
from importlib.metadata import version
from typing import Any, NamedTuple

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, ValidationError

from arglogic.errors import ArglogicError
from arglogic.service import briefs, requests, shapes
from arglogic.service.pool import Pool
from arglogic.service.schemas import as_declared, input_schema, output_schema
from arglogic.service.setup import Setup
from arglogic.service.validation import summary_of
from arglogic.service.worker import Operation

_WORKERS = 2


class _Tool(NamedTuple):
    operation: Operation
    request: type[BaseModel]
    result: type[BaseModel]
    description: str


_TOOLS = {
    "verify": _Tool(
        briefs.verify,
        requests.FormulasToVerify,
        shapes.Verdict,
        "Decide with a solver whether a conclusion follows from premises. The status is valid, redundant (it follows, "
        "and a premise is not needed), invalid (with a counterexample) or inconsistent. Example: premises "
        '["forall x (Man(x) -> Mortal(x))", "Man(socrates)"], conclusion "Mortal(socrates)". '
        "Translate what the text says, and add no premise to make it valid. Compare the read-back with the text.",
    ),
    "ask": _Tool(
        briefs.ask,
        requests.Formulas,
        shapes.Answer,
        "Decide whether premises entail a statement (yes), refute it (no) or leave it open (unknown), or work out a "
        'value exactly. Example: premises ["price = 240 USD", "fee = 15% * price"], conclusion "fee > 30 USD", or '
        '"what is fee?". The syntax is that of verify.',
    ),
    "check_proof": _Tool(
        briefs.check_proof,
        requests.Proof,
        shapes.CheckedProof,
        "Check each line of a Fitch natural-deduction proof, and say what would mend a faulty one. Example:\n"
        "p -> q :PR\n~q :PR\n  p :AS\n  q :->E 1, 3\n  ⊥ :~E 2, 4\n~p :~I 3-5",
    ),
    "compare": _Tool(
        briefs.compare,
        requests.Pair,
        shapes.Similarity,
        "Score from 0 to 1 how alike two arguments are, by their equivalent premises and their conclusions' shared "
        'consequences. Use one name for one statement in both. Example: arguments ["p, q |- p & q", "p |- p"].',
    ),
    "policy_rules": _Tool(
        briefs.list_rules,
        requests.AboutPolicy,
        shapes.Rulebook,
        "List the policy's variables and rules, and its unread sentences. Call this first, to learn the names that "
        "policy_ask takes.",
    ),
    "policy_ask": _Tool(
        briefs.decide,
        requests.Case,
        shapes.Ruling,
        "Decide a case by the policy's rules, or check a reply before you send it. Give the facts by the names in "
        'policy_rules, and only those that you know. Example: question "postage_fee", facts {"weight": "3 kg"}. If the '
        "answer is unknown, put ask_next to the user. Pass on every caveat.",
    ),
    "policy_guide": _Tool(
        briefs.guide,
        requests.Document,
        shapes.Guide,
        "Get the guide to writing a rulebook, and a policy's sentences with their numbers. Call this before "
        "policy_write.",
    ),
    "policy_write": _Tool(
        briefs.write_policy,
        requests.NewRulebook,
        shapes.Written,
        "Submit the whole rulebook for a document, as policy_guide describes. You get each rule read back and checked "
        "against its sentences, any conflicts and gaps, and the rulebook's text, to save or to pass as `policy`. Each "
        "rule has a caveat until a person vets it.",
    ),
}


def mcp_server(pool: Pool) -> Server[Any]:
    schemas = {name: input_schema(tool.request) for name, tool in _TOOLS.items()}
    listed = [
        types.Tool(
            name=name,
            description=tool.description,
            input_schema=schemas[name],
            output_schema=output_schema(tool.result),
            annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        )
        for name, tool in _TOOLS.items()
    ]

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        if not (tool := _TOOLS.get(call.name)):
            raise MCPError(types.INVALID_PARAMS, f"there is no such tool. The tools are {', '.join(_TOOLS)}.")
        arguments = as_declared(call.arguments or {}, schemas[call.name])
        try:
            (brief,), warnings = await pool.run(tool.operation, tool.request.model_validate(arguments))
        except ValidationError as error:
            return types.CallToolResult(content=[_text(summary_of(error.errors(), arguments))], is_error=True)
        except ArglogicError as error:
            return types.CallToolResult(content=[_text(str(error))], is_error=True)
        lines = (*brief["lines"], *(f"Warning: {warning}" for warning in warnings))
        record = brief["record"] | ({"warnings": warnings} if warnings else {})
        return types.CallToolResult(content=[_text("\n".join(lines))], structured_content=record)

    return Server("arglogic", version=version("arglogic"), on_list_tools=list_tools, on_call_tool=call_tool)


def _text(text: str) -> types.TextContent:
    return types.TextContent(type="text", text=text)


def serve_standard_streams(setup: Setup) -> None:
    """Until the client closes standard input."""

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            pool = Pool(setup, _WORKERS)
            try:
                server = mcp_server(pool)
                await server.run(reading, writing, server.create_initialization_options())
            finally:
                pool.close()

    asyncio.run(run())
