"""Run the examples in the README and the manual."""

import doctest
import inspect
import re
import shlex
import shutil
from pathlib import Path

import pytest

import arglogic
import arglogic.testing
from arglogic import load
from tests.recording import replayed

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name)


@pytest.fixture(autouse=True)
def examples():
    shutil.copytree(ROOT / "examples", "examples")


@pages_with("python")
def test_python(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("name", [*arglogic.__all__, *arglogic.testing.__all__])
def test_docstrings(name):
    public = {name: getattr(package, name) for package in (arglogic, arglogic.testing) for name in package.__all__}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for examples in doctest.DocTestFinder().find(public[name], name, globs=public):
        runner.run(examples)
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("name", [name for name in arglogic.__all__ if inspect.isclass(getattr(arglogic, name))])
def test_each_public_method_has_a_docstring_with_its_parameters(name):
    for method, function in inspect.getmembers(getattr(arglogic, name), inspect.isfunction):
        if method[0] != "_" and function.__module__.startswith("arglogic"):
            parameters = set(inspect.signature(function).parameters) - {"self"}
            assert function.__doc__ and all(f"{each}:" in function.__doc__ for each in parameters), method


@pages_with("console")
def test_console(page, cli, server, monkeypatch):
    server.replies = [replayed]
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    for session in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, expected = session.partition("\n")
        outcome = cli(*shlex.split(command)[1:])
        shown = outcome.out + outcome.err
        assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


@pages_with("arg")
def test_arg_files(page, write):
    for block in blocks(page, "arg"):
        assert load(write("example.arg", block))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], target
