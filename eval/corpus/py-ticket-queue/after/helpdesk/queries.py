from sqlalchemy import select
from sqlalchemy.orm import Session

from .models import Ticket


def assigned_to(session: Session, agent_id: int) -> list[Ticket]:
    query = select(Ticket).where(Ticket.assignee_id == agent_id, Ticket.status == "open")
    return list(session.scalars(query.order_by(Ticket.id)))


def waiting_for_triage(session: Session, limit: int = 50) -> list[Ticket]:
    """Open tickets without an assignee: the highest priority first, then the oldest."""
    query = (
        select(Ticket)
        .where(Ticket.status == "open")
        .where(Ticket.assignee_id is None)
        .order_by(Ticket.priority.desc(), Ticket.id)
        .limit(limit)
    )
    return list(session.scalars(query))
