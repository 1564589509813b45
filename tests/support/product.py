"""The `sijill` command as real processes, and its API over a socket."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.support.servers import HOST, free_port, wait_until

COMMAND = [sys.executable, "-m", "chat_api.cli"]
IDLE = {"pending": 0, "retrying": 0, "failed": 0}


def children(pid):
    """The command line of each child, by its process id."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,args="], text=True)
    rows = (line.split(None, 2) for line in listing.splitlines())
    return {int(child): command for child, parent, command in rows if int(parent) == pid}


class Running:
    """One command, in a process group of its own as a shell would give it."""

    def __init__(self, arguments, environment, log):
        self._log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*COMMAND, *arguments], env=environment, stdin=subprocess.DEVNULL,
                stdout=output, stderr=output, process_group=0,
            )  # fmt: skip

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def wait_for(self, condition, what):
        def met():
            assert self.process.poll() is None, self.output[-3000:]
            return condition()

        return wait_until(met, what, seconds=180)

    def signal_group(self, number):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

    def stop(self):
        self.process.terminate()
        return self.process.wait(90)

    def kill(self):
        self.signal_group(signal.SIGKILL)
        self.process.wait(30)


class Product:
    """An installation. `settings` are named as `Settings` names them."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.settings = {"data_dir": folder / "data", "rate_limits": "off"} | settings
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for running in self.started:
            running.kill()

    def environment(self, **changes):
        outside = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("SIJILL_") or name == "SIJILL_CACHE_DIR"
        }
        chosen = (self.settings | changes).items()
        return outside | {f"SIJILL_{name.upper()}": str(value) for name, value in chosen if value}

    def run(self, *arguments, **changes):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)], env=self.environment(**changes),
            capture_output=True, text=True, timeout=180,
        )  # fmt: skip

    def start(self, *arguments):
        log = self.folder / f"{len(self.started)}-{arguments[0]}.log"
        self.started.append(Running(map(str, arguments), self.environment(), log))
        return self.started[-1]

    def up(self):
        running = self.start("up", "--no-console", "--port", self.port)
        running.wait_for(lambda: "Sijill is ready" in running.output, "sijill up")
        return running

    def serve(self, *arguments, port=None):
        running = self.start("serve", "--port", port or self.port, *arguments)
        running.wait_for(lambda: self.is_ready(port), "sijill serve")
        return running

    def is_ready(self, port=None):
        with suppress(httpx.HTTPError):
            url = f"http://{HOST}:{port or self.port}/readyz"
            return _client.get(url, timeout=10).is_success
        return False


# No connection is kept, so that none outlives the process that it led to.
_client = httpx.Client(
    trust_env=False, timeout=120, limits=httpx.Limits(max_keepalive_connections=0)
)


class Remote:
    """Someone with a bearer token. `get` and `post` insist on success and return JSON."""

    def __init__(self, url, token):
        self.url, self.token = url, token

    def stream(self, method, path, body=None, headers=None):
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return _client.stream(method, self.url + path, json=body, headers=headers)

    def send(self, method, path, body=None, headers=None):
        with self.stream(method, path, body, headers) as response:
            response.read()
            return response

    def get(self, path):
        return self.send("GET", path).raise_for_status().json()

    def post(self, path, body=None):
        return self.send("POST", path, body or {}).raise_for_status().json()

    def customer(self, name):
        return Remote(self.url, self.post(f"/v1/customers/{name}/tokens")["token"])

    def start(self):
        """A new conversation's path."""
        return f"/v1/conversations/{self.post('/v1/conversations')['id']}"

    def say(self, chat, content):
        return self.post(f"{chat}/messages", {"content": content})

    def tell(self, content):
        chat = self.start()
        self.say(chat, content)
        self.post(f"{chat}/close")

    def facts(self):
        return {fact["key"]: fact["value"] for fact in self.get("/v1/me/memories")["items"]}

    def wait_for_jobs(self):
        wait_until(lambda: self.get("/v1/status")["jobs"] == IDLE, "the jobs", seconds=180)
