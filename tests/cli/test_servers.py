"""A server from the command line, with no local model."""

import subprocess
import sys

from tests.cli.test_commands import run  # noqa: F401
from tests.mock_server import Stream

SECRET = "sk-plover-7"


def test_choosing_a_server_asking_it_and_leaving_it(run, server):  # noqa: F811
    server.key = SECRET
    assert f"Try http://{server.host}" in run("models", "use", server.host, ok=False)
    refusal = run("models", "use", server.address, ok=False)
    assert "forgetting cannot reach" in refusal and "INGLENOOK_SERVER_KEY" in refusal
    chosen = run("models", "use", server.address, "--name", "wren", "--json", INGLENOOK_SERVER_KEY=SECRET)
    assert (chosen["name"], chosen["context_size"], chosen["models"]) == ("wren (server)", 4096, ["heron", "wren"])
    server.replies = [Stream(["Once"], "cut")]
    failure = run("ask", "Hello", ok=False, OPENAI_LOG="debug")
    assert failure.count("\n") == 1 and "saved in chat 1" in failure and "models local" in failure
    assert server.chats[0]["model"] == "wren"
    assert run("models", "local", "--forget", "--json") is None


def test_an_address_for_one_run(run, server):  # noqa: F811
    assert run("ask", "Hello", "--json", INGLENOOK_MODEL=server.address)["reply"] == "Very well."
    assert server.chats[0]["model"] == "heron"
    server.stop()
    failure = run("ask", "Hello", ok=False, INGLENOOK_MODEL=server.address)
    assert "will be sent to" in failure and "could not be reached" in failure and "saved in chat 2" in failure
    assert "unset INGLENOOK_MODEL" in failure


def test_the_client_is_not_imported_until_a_server_is_asked():
    code = "import sys, inglenook.cli.app; sys.exit(bool({'openai', 'httpx2'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
