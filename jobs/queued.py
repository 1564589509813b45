"""The worker on RQ. Redis only carries ids: the outbox remains the record of what is due."""

import logging
import threading
from contextvars import ContextVar

from redis import Redis
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from chat_api.services import Services
from chat_api.work.runner import due_jobs, run_job

log = logging.getLogger(__name__)

QUEUE = "sijill"
_POLL_SECONDS = 0.2
_BACKLOG = 200
# A row that nobody has claimed this long after it was sent is sent again.
_RESEND_SECONDS = 20
_JOB_SECONDS = 3600

_services: ContextVar[Services] = ContextVar("services")


def run(job_id: str) -> None:
    """What RQ calls. Failures and their back-off are kept in the outbox row."""
    run_job(_services.get(), job_id)


def open_queue(url: str) -> Queue:
    connection = Redis.from_url(url, socket_connect_timeout=2, health_check_interval=30)
    return Queue(QUEUE, connection=connection, serializer=JSONSerializer)


def dispatch(services: Services, queue: Queue) -> int:
    """Send due rows to RQ. Every worker does this; a marker in Redis keeps them from doubling."""
    jobs, sent = due_jobs(services, _BACKLOG), 0
    if not jobs or queue.count >= _BACKLOG:
        return 0
    markers = queue.connection.pipeline(transaction=False)
    for job in jobs:
        name = f"sijill:sent:{job.id}:{job.generation}:{job.attempts}"
        markers.set(name, 1, nx=True, ex=_RESEND_SECONDS)
    for job, first in zip(jobs, markers.execute(), strict=True):
        if first:
            queue.enqueue(
                f"{__name__}.run", job.id, description=f"{job.kind} {job.id}",
                job_timeout=_JOB_SECONDS, result_ttl=0, failure_ttl=3600,
            )  # fmt: skip
            sent += 1
    return sent


def work(services: Services, url: str, *, burst: bool = False) -> None:
    """Runs until signalled, or with `burst` until the queue is empty."""
    queue, stop = open_queue(url), threading.Event()
    _services.set(services)
    if not burst:
        threading.Thread(target=_keep_dispatching, args=(services, url, stop), daemon=True).start()
    try:
        # No fork per job: the models stay warm, and the Weaviate client cannot survive one.
        worker = SimpleWorker([queue], connection=queue.connection, serializer=JSONSerializer)
        worker.work(burst=burst, logging_level="WARNING")
    finally:
        stop.set()


def _keep_dispatching(services: Services, url: str, stop: threading.Event) -> None:
    queue = open_queue(url)
    while not stop.wait(_POLL_SECONDS):
        try:
            dispatch(services, queue)
        except Exception:
            log.exception("jobs cannot be sent to Redis; trying again")
            stop.wait(2)
