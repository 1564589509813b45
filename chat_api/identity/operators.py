"""Operator accounts and their sign-in."""

from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from chat_api import audit
from chat_api.errors import Conflict, Invalid, TooMany, Unauthorized
from chat_api.identity.credentials import SESSION_LENGTH, issue_operator_token
from chat_api.services import Services
from models.identity import Operator

MIN_PASSWORD = 10
_TRIES = 5
_LOCKED_FOR = timedelta(minutes=5)


def hash_password(password: str) -> str:
    """Slow on purpose (scrypt), so call it outside a transaction."""
    if len(password) < MIN_PASSWORD:
        raise Invalid(f"password: must have at least {MIN_PASSWORD} characters.")
    return generate_password_hash(password)


def create_operator(
    services: Services,
    business_id: str,
    email: str,
    name: str,
    role: str,
    password: str,
    actor: str,
) -> Operator:
    email, now = email.strip().lower(), services.clock.now()
    if "@" not in email:
        raise Invalid("email: must be an e-mail address.")
    operator = Operator(
        business_id=business_id,
        email=email,
        name=name,
        role=role,
        password_hash=hash_password(password),
        created_at=now,
    )
    with services.db.write() as session:
        if _by_email(session, email):
            raise Conflict("An operator with that e-mail address exists.", code="email_taken")
        session.add(operator)
        session.flush()
        audit.record(session, business_id, actor, "operator.create", operator.id, now, role=role)
    return operator


def sign_in(services: Services, email: str, password: str) -> tuple[Operator, str, datetime]:
    """The operator, a session token and when it ends."""
    now = services.clock.now()
    with services.db.write() as session:
        operator = _by_email(session, email.strip().lower())
        if operator:
            # Counted before the check, so that parallel guesses are throttled too.
            _count_try(operator, now)
    # An unknown address takes as long to refuse as a wrong password.
    right = check_password_hash(operator.password_hash if operator else _decoy_hash(), password)
    if operator is None or not right or operator.disabled:
        raise Unauthorized("The e-mail address or the password is wrong.")
    with services.db.write() as session:
        operator = session.get_one(Operator, operator.id)
        operator.failed_sign_ins, operator.locked_until = 0, None
        token = issue_operator_token(session, operator.id, now + SESSION_LENGTH)
        actor = f"operator:{operator.id}"
        audit.record(session, operator.business_id, actor, "operator.sign_in", operator.id, now)
    return operator, token, now + SESSION_LENGTH


def _by_email(session: Session, email: str) -> Operator | None:
    return session.scalar(select(Operator).filter_by(email=email).with_for_update(key_share=True))


def _count_try(operator: Operator, now: datetime) -> None:
    if operator.locked_until and operator.locked_until > now:
        seconds = int((operator.locked_until - now).total_seconds()) + 1
        raise TooMany(f"Too many tries. Wait {seconds} seconds.", retry_after=seconds)
    operator.failed_sign_ins += 1
    if operator.failed_sign_ins >= _TRIES:
        operator.failed_sign_ins, operator.locked_until = 0, now + _LOCKED_FOR


@cache
def _decoy_hash() -> str:
    return generate_password_hash("no such operator")
