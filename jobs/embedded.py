"""The worker when there is no Redis: it drains the outbox itself."""

import logging
import threading

from chat_api.services import Services
from chat_api.work.runner import due_jobs, run_job

log = logging.getLogger(__name__)

# Jobs mostly wait for a model, and one slow call must not hold up the rest.
_THREADS = 4
_POLL_SECONDS = 0.25


def work(services: Services, stop: threading.Event) -> None:
    """Returns once `stop` is set and the jobs under way have ended."""
    threads = [threading.Thread(target=_poll, args=(services, stop)) for _ in range(_THREADS)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def _poll(services: Services, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            ran = any(run_job(services, job.id) for job in due_jobs(services, _THREADS))
        except Exception:
            log.exception("the outbox cannot be read; trying again")
            stop.wait(2)
        else:
            if not ran:
                stop.wait(_POLL_SECONDS)
