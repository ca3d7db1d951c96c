"""The peers: llama-server on loopback, and plain llama-cpp-python as a process of its own."""

import http.client
import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import closing

from inglenook.models.machine import usable_cores

PLAIN = """
import sys
from llama_cpp import Llama
path, context, cores = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
model = Llama(path, n_ctx=context, flash_attn=True, n_threads=cores, n_threads_batch=cores, verbose=False)
for piece in model.create_completion(sys.argv[4], max_tokens=8, temperature=0, stream=True):
    print(piece["choices"][0]["text"], end="", flush=True)
"""


def seconds_to_first_word(command, **options):
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options) as process:
        first = process.stdout.read(1)
        waited = time.perf_counter() - started
        process.stdout.read()
    if process.returncode or not first:
        sys.exit(f"{command[:4]} wrote no reply.")
    return waited


def plain_first_word(model, context, prompt):
    return seconds_to_first_word([sys.executable, "-c", PLAIN, str(model), str(context), str(usable_cores()), prompt])


class Server:
    """It may move any run of 16 cached tokens. Its slots, batch sizes and prompt cache are left at their defaults."""

    def __init__(self, program, model, context):
        cores = str(usable_cores())
        self._command = [str(program), "--model", str(model), "--ctx-size", str(context), "--flash-attn", "on"]
        self._command += ["--threads", cores, "--threads-batch", cores, "--cache-reuse", "16", "--offline"]
        self._key = secrets.token_hex(16)
        self.process = None

    def restart(self):
        """Returns when the model is loaded."""
        self.close()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        address = ["--host", "127.0.0.1", "--port", str(self._port), "--api-key", self._key]
        self.process = subprocess.Popen(self._command + address, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while self.process.poll() is None:
            try:
                self.tokenize("Ready?")
                return
            except OSError:
                time.sleep(0.1)
        sys.exit(f"llama-server did not start. To see why, run: {' '.join(self._command)}")

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def tokenize(self, text):
        [line] = self._post("/tokenize", content=text, add_special=True, parse_special=True)
        return json.loads(line)["tokens"]

    def complete(self, tokens, most=1):
        """How long after the request each token arrived."""
        started = time.perf_counter()
        lines = self._post("/completion", prompt=tokens, n_predict=most, temperature=0, stream=True, cache_prompt=True)
        events = ((time.perf_counter() - started, json.loads(line[5:])) for line in lines if line.startswith(b"data:"))
        arrivals = [(at, event["stop"]) for at, event in events]
        return [at for at, last in arrivals if not last] or [arrivals[0][0]]

    def _post(self, path, **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {self._key}"})
            response = connection.getresponse()
            if response.status != 200:
                raise OSError(f"llama-server answered {response.status}")
            yield from response
