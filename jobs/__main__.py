"""The worker process, started by `sijill worker`."""

import signal
import sys
import threading
from contextlib import closing

from chat_api import bootstrap, logs
from chat_api.errors import SijillError
from chat_api.settings import load_settings
from chat_api.work.runner import start_schedules
from jobs import embedded


def main() -> None:
    settings = load_settings()
    logs.configure(settings.log_level)
    with closing(bootstrap.build(settings)) as services:
        bootstrap.warm(services)
        start_schedules(services)
        if settings.redis_url:
            from jobs import queued

            queued.work(services, settings.redis_url)
            return
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        embedded.work(services, stop)


try:
    main()
except SijillError as error:
    sys.exit(f"Error: {error.message}")
