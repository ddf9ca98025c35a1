from sqlalchemy import select
from sqlalchemy.orm import Session

from .models import Ticket


def assigned_to(session: Session, agent_id: int) -> list[Ticket]:
    query = select(Ticket).where(Ticket.assignee_id == agent_id, Ticket.status == "open")
    return list(session.scalars(query.order_by(Ticket.id)))
