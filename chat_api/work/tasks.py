"""What each kind of job runs, and how long it keeps trying."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pkgutil import resolve_name

from chat_api.outbox import Task
from chat_api.services import Services

# Takes the job's subject. Returning a time runs it again then; raising retries it.
Handler = Callable[[Services, str], datetime | None]

_PATIENT = (2, 10, 30, 120, 600)
_SOON = (1, 2, 5, 10, 15)


@dataclass(frozen=True)
class Plan:
    # Named and not imported, since some handlers run jobs themselves.
    handler: str
    # Seconds before each retry. After the last the job has failed, unless it never gives up.
    retries: tuple[int, ...] = _PATIENT
    never_gives_up: bool = False

    def load(self) -> Handler:
        handler: Handler = resolve_name(f"chat_api.{self.handler}")
        return handler

    def delay(self, attempts: int) -> int | None:
        if attempts > len(self.retries) and not self.never_gives_up:
            return None
        return self.retries[min(attempts, len(self.retries)) - 1]


PLANS = {
    Task.IDLE: Plan("conversations.threads:on_idle", _SOON, never_gives_up=True),
    Task.EXTRACT: Plan("extraction.job:extract"),
    Task.SUMMARISE: Plan("summaries.job:summarise"),
    Task.MEASURE: Plan("insights.job:measure"),
    Task.HANDOFF_TIMEOUT: Plan("conversations.handoff:on_timeout", _SOON, never_gives_up=True),
    Task.WEBHOOK: Plan("conversations.webhooks:deliver", (5, 60, 300, 1800, 7200, 18000, 36000)),
    Task.INDEX_CUSTOMER: Plan("indexing.customers:index_customer", _SOON, never_gives_up=True),
    Task.INDEX_KNOWLEDGE: Plan("indexing.knowledge:index_knowledge", _SOON, never_gives_up=True),
    Task.FINISH_ERASURE: Plan("privacy.erasure:finish_erasure", _SOON, never_gives_up=True),
    Task.REPLAY: Plan("replay.job:tend", _SOON, never_gives_up=True),
    Task.FORGET: Plan("privacy.forgetting:forget_weekly", never_gives_up=True),
    Task.REST_PARTITIONS: Plan("indexing.resting:rest_partitions", never_gives_up=True),
}
SCHEDULED = (Task.FORGET, Task.REST_PARTITIONS)
