from helpdesk.models import Base, Ticket
from helpdesk.queries import waiting_for_triage
from sqlalchemy import create_engine
from sqlalchemy.orm import Session

engine = create_engine("sqlite://")
Base.metadata.create_all(engine)
with Session(engine) as session:
    session.add_all([Ticket(id=1, assignee_id=4), Ticket(id=2), Ticket(id=3, status="closed")])
    found = [ticket.id for ticket in waiting_for_triage(session)]
assert found == [2], "the unassigned ticket was not found"
