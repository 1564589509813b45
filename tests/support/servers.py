"""Real servers that tests start for themselves, reached on loopback."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from redis import Redis, RedisError

HOST = "127.0.0.1"


def free_port():
    return free_ports(1)[0]


def free_ports(count):
    probes = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Server:
    """A child process that can be stopped and started again on the same port and data."""

    stop_signal = signal.SIGKILL

    def __init__(self, folder, command, **options):
        self.folder = folder
        self._command = [str(part) for part in command]
        self._options = options
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        if self._process and self._process.poll() is None:
            return
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                self._command, cwd=self.folder, stdout=output, stderr=output, **self._options
            )

        def started():
            assert self._process.poll() is None, log.read_text(errors="replace")[-2000:]
            return self.ready()

        wait_until(started, self._command[0], seconds=120)

    def stop(self):
        if self._process:
            self._process.send_signal(self.stop_signal)
            self._process.send_signal(signal.SIGCONT)
            self._process.wait(60)


class Postgres(Server):
    # PostgreSQL's fast shutdown, which takes its child processes along.
    stop_signal = signal.SIGINT

    def __init__(self, folder, initdb):
        port = free_port()
        self._base = f"postgresql://sijill@{HOST}:{port}"
        self.url = f"{self._base}/postgres"
        account = {}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        create = "-D data -U sijill -A trust -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [initdb, *create.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL, **account
        )
        run = f"-D data -h {HOST} -p {port} -F -N 300 -c unix_socket_directories="
        super().__init__(folder, [initdb.with_name("postgres"), *run.split()], **account)

    def ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._base}/{name}"


class RedisServer(Server):
    # Saves on the way out, so that a restart finds the same data.
    stop_signal = signal.SIGTERM

    def __init__(self, folder, program):
        port = free_port()
        self.url = f"redis://{HOST}:{port}/0"
        super().__init__(folder, [program, "--bind", HOST, "--port", port, "--save", "86400 1"])

    def ready(self):
        try:
            with Redis.from_url(self.url) as client:
                return client.ping()
        except RedisError:
            return False


class Weaviate(Server):
    def __init__(self, folder, program):
        rest, grpc, gossip, data, raft, raft_rpc = free_ports(6)
        self.url = f"http://{HOST}:{rest}"
        self.grpc_url = f"http://{HOST}:{grpc}"
        self.api_key = secrets.token_hex(16)
        settings = {
            "PERSISTENCE_DATA_PATH": folder / "data",
            # Telemetry would also probe for a cloud's metadata service.
            "DISABLE_TELEMETRY": "true",
            "GO_PROFILING_DISABLE": "true",
            "API_BASED_MODULES_DISABLED": "true",
            "AUTOSCHEMA_ENABLED": "false",
            "CLUSTER_HOSTNAME": "node1",
            "CLUSTER_BIND_ADDR": HOST,
            "CLUSTER_ADVERTISE_ADDR": HOST,
            "CLUSTER_GOSSIP_BIND_PORT": gossip,
            "RAFT_PORT": raft,
            "RAFT_INTERNAL_RPC_PORT": raft_rpc,
            "RAFT_TIMEOUTS_MULTIPLIER": 1,
            # No setting binds these two ports to loopback, so each gets a random secret.
            "GRPC_PORT": grpc,
            "AUTHENTICATION_ANONYMOUS_ACCESS_ENABLED": "false",
            "AUTHENTICATION_APIKEY_ENABLED": "true",
            "AUTHENTICATION_APIKEY_ALLOWED_KEYS": self.api_key,
            "AUTHENTICATION_APIKEY_USERS": "sijill",
            "CLUSTER_DATA_BIND_PORT": data,
            "CLUSTER_BASIC_AUTH_USERNAME": "sijill",
            "CLUSTER_BASIC_AUTH_PASSWORD": secrets.token_hex(16),
            "DISK_USE_READONLY_PERCENTAGE": 99,
            "LOG_LEVEL": "warning",
        }
        command = [program, "--host", HOST, "--port", rest, "--scheme", "http"]
        super().__init__(folder, command, env={k: str(v) for k, v in settings.items()})

    def ready(self):
        try:
            return httpx.get(f"{self.url}/v1/.well-known/ready", trust_env=False).is_success
        except httpx.HTTPError:
            return False


@contextmanager
def _running(kind, program):
    with tempfile.TemporaryDirectory(prefix="sijill-test-") as folder:
        server = kind(Path(folder), program)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(what, pytrace=False)
    pytest.skip(what)


def postgres():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    initdb = next(filter(None, found), None)
    if not initdb:
        missing("PostgreSQL is not installed: install the `postgresql` package")
    return _running(Postgres, Path(initdb).resolve())


def redis():
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if not program:
        missing("Redis is not installed: install the `redis-server` package")
    return _running(RedisServer, program)


@contextmanager
def weaviate(*, own=False):
    """`own` insists on a server that the test may stop. One given by URL has no `pid`."""
    if (url := os.environ.get("SIJILL_TEST_WEAVIATE_URL")) and not own:
        yield SimpleNamespace(
            url=url,
            grpc_url=os.environ.get("SIJILL_TEST_WEAVIATE_GRPC_URL"),
            api_key=os.environ.get("SIJILL_TEST_WEAVIATE_API_KEY"),
            pid=None,
        )
        return
    program = shutil.which("weaviate")
    if not program:
        other = "" if own else " or set SIJILL_TEST_WEAVIATE_URL"
        pytest.skip(f"no Weaviate server: put `weaviate` on PATH{other}")
    with _running(Weaviate, program) as server:
        yield server
