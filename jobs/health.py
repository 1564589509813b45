"""The worker container's health check. It exits 0 while the worker is at work."""

import sys

from chat_api.settings import load_settings
from chat_api.work import broker

if __name__ == "__main__":
    sys.exit(not broker.is_alive(broker.connect(load_settings())))
