from sqlalchemy import func, select

from models.memory import Observation
from models.operations import Job
from tests.support.product import IDLE
from tests.support.proposals import candidate, proposing
from tests.support.servers import wait_until

SAID = "I prefer to be contacted by email."
LEARNED = proposing(candidate("contact_channel", "email", "contacted by email"))


def closes_a_chat(owner, name="amal"):
    customer = owner.customer(name)
    chat = customer.start()
    chat.say(SAID)
    chat.close()
    return customer


def job(services, kind):
    with services.db.read() as session:
        return session.scalar(select(Job).filter_by(kind=kind))


def settle(owner):
    wait_until(lambda: owner.get("/v1/status")["jobs"] == IDLE, "the jobs")


def assert_learned_once(services, *customers):
    for customer in customers:
        assert customer.facts() == {"contact_channel": "email"}
        assert customer.fact("contact_channel")["trust"] == "provisional"
        assert len(customer.revisions()) == 1
    with services.db.read() as session:
        assert session.scalar(select(func.count()).select_from(Observation)) == len(customers)
