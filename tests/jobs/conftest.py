import threading
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from redis import Redis

from jobs import embedded, queued


@pytest.fixture
def services(services):
    """On today's date, which commands and other processes go by."""
    services.clock.set(datetime.now(UTC))
    return services


@pytest.fixture
def redis(services, redis_server):
    """Moves `services` to an empty Redis."""
    services.settings = services.settings.model_copy(update={"redis_url": redis_server.url})
    with Redis.from_url(redis_server.url) as connection:
        connection.flushall()
        yield connection


@pytest.fixture(params=["embedded", "rq"])
def either_worker(request):
    if request.param == "rq":
        request.getfixturevalue("redis")


@pytest.fixture
def working(services, monkeypatch):
    """`with working():` runs a worker's loops in this process, as `sijill worker` would."""
    monkeypatch.setattr(queued, "_RETRY_SECONDS", 0.2)
    monkeypatch.setattr(queued, "_POLL_SECONDS", 0.05)
    monkeypatch.setattr(embedded, "_POLL_SECONDS", 0.05)

    @contextmanager
    def run():
        stop, kind = threading.Event(), queued if services.settings.redis_url else embedded
        thread = threading.Thread(target=kind.work, args=(services, stop))
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(60)
            assert not thread.is_alive()

    return run
