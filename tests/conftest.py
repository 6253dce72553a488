import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from arglogic.cli.app import app_for
from tests.llm_server import LLMServer

SMALL_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
STORED = Path(__file__).parent / "stored"
EXAMPLES = Path(__file__).parents[1] / "examples"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has a folder and a cache of its own, and no way to a real endpoint."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARGLOGIC_CACHE", str(tmp_path / "cache.db"))
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def cli():
    def run(*arguments, stdin=None):
        words = list(map(str, arguments))
        result = CliRunner().invoke(app_for(words), words, input=stdin, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def server():
    with LLMServer() as server:
        yield server


QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def program(command, variable):
    path = shutil.which(os.environ.get(variable, command))
    assert path, f"These tests need {command}: put it on the PATH, or name it in {variable}."
    return path


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(executable_path=program("chromium", "ARGLOGIC_CHROMIUM"), args=QUIET)


@pytest.fixture(scope="module")
def firefox(playwright):
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program("firefox-esr", "ARGLOGIC_FIREFOX"))
