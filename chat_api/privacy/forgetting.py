"""The weekly job that deletes what has outlived its purpose."""

from collections import Counter
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, delete, exists, func, or_, select
from sqlalchemy.orm import Session

from chat_api import audit, outbox
from chat_api.businesses.configuration import config_of
from chat_api.identity.customers import lock_customer
from chat_api.services import Services
from models.config import Retention
from models.conversation import Conversation
from models.identity import Business, Customer, Token
from models.memory import Memory, Rejection

_EVERY = timedelta(days=7)

_Table = type[Memory] | type[Conversation] | type[Rejection]
_Rules = dict[str, tuple[_Table, ColumnElement[bool]]]


def forget_weekly(services: Services, _subject: str) -> datetime:
    with services.db.read() as session:
        businesses = session.scalars(select(Business.id)).all()
    for business_id in businesses:
        forget(services, business_id, dry_run=False)
    return services.clock.now() + _EVERY


def forget(services: Services, business_id: str, *, dry_run: bool) -> dict[str, int]:
    """Counts of what was deleted, or on a dry run of what would be."""
    now = services.clock.now()
    with services.db.read() as session:
        rules = _rules(config_of(session, business_id).retention, now)
        due: dict[str, Counter[str]] = {}
        for name, (table, rule) in rules.items():
            owners = select(table.customer_id, func.count()).where(table.business_id == business_id)
            for customer_id, count in session.execute(
                owners.where(rule).group_by(table.customer_id)
            ):
                due.setdefault(customer_id, Counter())[name] = count
    totals = {name: sum(counts[name] for counts in due.values()) for name in rules}
    if dry_run:
        return totals
    for customer_id in due:
        with services.db.write() as session:
            _forget_customer(session, customer_id, rules, now)
    with services.db.write() as session:
        _sweep_visitors(session, business_id, now)
        if due:
            audit.record(session, business_id, "system", "forget", business_id, now, **totals)
    return totals


def _rules(retention: Retention, now: datetime) -> _Rules:
    transcripts_before = now - timedelta(days=retention.transcript_days)
    unused = and_(
        or_(Memory.expires_at.is_(None), Memory.expires_at > now),
        Memory.importance < retention.unused_fact_importance,
        Memory.changed_at <= now - timedelta(days=retention.unused_fact_days),
        Memory.last_used_at.is_(None),
    )
    old_refusal = and_(
        Rejection.conversation_id.is_(None), Rejection.created_at <= transcripts_before
    )
    return {
        "expired_facts": (Memory, Memory.expires_at <= now),
        "unused_facts": (Memory, unused),
        "conversations": (Conversation, Conversation.last_message_at <= transcripts_before),
        "rejections": (Rejection, old_refusal),
    }


def _forget_customer(session: Session, customer_id: str, rules: _Rules, now: datetime) -> None:
    customer = lock_customer(session, customer_id)
    if customer is None:
        return
    # The rules are applied again under the lock: a fact may have been restated since the count.
    for table, rule in rules.values():
        session.execute(delete(table).where(table.customer_id == customer_id, rule))
    customer.deletions += 1
    if customer.external_id is not None:
        outbox.add(session, outbox.Task.INDEX_CUSTOMER, customer_id, customer.business_id, now)


def _sweep_visitors(session: Session, business_id: str, now: datetime) -> None:
    """Expired tokens go, and so do visitors who have neither a token nor a conversation left."""
    session.execute(delete(Token).where(Token.expires_at <= now))
    session.execute(
        delete(Customer).where(
            Customer.business_id == business_id,
            Customer.external_id.is_(None),
            ~exists().where(Conversation.customer_id == Customer.id),
            ~exists().where(Token.customer_id == Customer.id),
        )
    )
