from datetime import date

STAGES = ("lead", "qualified", "proposal", "won", "lost")
PAGE_SIZE = 100


class NotFound(LookupError):
    pass


def add_contact(db, tenant_id, name, email):
    cursor = db.execute(
        "INSERT INTO contacts (tenant_id, name, email) VALUES (?, ?, ?)",
        (tenant_id, name.strip(), email.strip().lower()),
    )
    return cursor.lastrowid


def get_contact(db, tenant_id, contact_id):
    row = db.execute(
        "SELECT id, name, email FROM contacts WHERE tenant_id = ? AND id = ?",
        (tenant_id, contact_id),
    ).fetchone()
    if row is None:
        raise NotFound(f"contact {contact_id}")
    return row


def find_by_email(db, tenant_id, email):
    return db.execute(
        "SELECT id, name, email FROM contacts WHERE tenant_id = ? AND email = ?",
        (tenant_id, email.strip().lower()),
    ).fetchone()


def list_contacts(db, tenant_id, after_id=0):
    return db.execute(
        "SELECT id, name, email FROM contacts"
        " WHERE tenant_id = ? AND id > ? AND archived = 0"
        " ORDER BY id LIMIT ?",
        (tenant_id, after_id, PAGE_SIZE),
    ).fetchall()


def rename_contact(db, tenant_id, contact_id, name):
    cursor = db.execute(
        "UPDATE contacts SET name = ? WHERE tenant_id = ? AND id = ?",
        (name.strip(), tenant_id, contact_id),
    )
    if cursor.rowcount == 0:
        raise NotFound(f"contact {contact_id}")


def archive_contact(db, tenant_id, contact_id):
    cursor = db.execute(
        "UPDATE contacts SET archived = 1 WHERE tenant_id = ? AND id = ?",
        (tenant_id, contact_id),
    )
    if cursor.rowcount == 0:
        raise NotFound(f"contact {contact_id}")


def open_deal(db, tenant_id, contact_id, title, cents):
    if cents < 0:
        raise ValueError("A deal cannot have a negative value")
    get_contact(db, tenant_id, contact_id)
    cursor = db.execute(
        "INSERT INTO deals (tenant_id, contact_id, title, cents, stage) VALUES (?, ?, ?, ?, ?)",
        (tenant_id, contact_id, title, cents, STAGES[0]),
    )
    return cursor.lastrowid


def move_deal(db, tenant_id, deal_id, stage):
    if stage not in STAGES:
        raise ValueError(f"Unknown stage {stage!r}")
    cursor = db.execute(
        "UPDATE deals SET stage = ? WHERE tenant_id = ? AND id = ?",
        (stage, tenant_id, deal_id),
    )
    if cursor.rowcount == 0:
        raise NotFound(f"deal {deal_id}")


def deals_for(db, tenant_id, contact_id):
    return db.execute(
        "SELECT id, title, cents, stage FROM deals"
        " WHERE tenant_id = ? AND contact_id = ?"
        " ORDER BY id",
        (tenant_id, contact_id),
    ).fetchall()


def pipeline_value(db, tenant_id):
    totals = dict.fromkeys(STAGES, 0)
    rows = db.execute(
        "SELECT stage, SUM(cents) FROM deals WHERE tenant_id = ? GROUP BY stage",
        (tenant_id,),
    )
    for stage, cents in rows:
        totals[stage] = cents
    return totals


def add_note(db, tenant_id, contact_id, body):
    get_contact(db, tenant_id, contact_id)
    cursor = db.execute(
        "INSERT INTO notes (tenant_id, contact_id, body) VALUES (?, ?, ?)",
        (tenant_id, contact_id, body),
    )
    return cursor.lastrowid


def notes_for(db, tenant_id, contact_id, after_id=0):
    return db.execute(
        "SELECT id, body FROM notes"
        " WHERE tenant_id = ? AND contact_id = ? AND id > ?"
        " ORDER BY id LIMIT ?",
        (tenant_id, contact_id, after_id, PAGE_SIZE),
    ).fetchall()


def delete_note(db, tenant_id, note_id):
    cursor = db.execute(
        "DELETE FROM notes WHERE tenant_id = ? AND id = ?",
        (tenant_id, note_id),
    )
    if cursor.rowcount == 0:
        raise NotFound(f"note {note_id}")


def schedule_call(db, tenant_id, contact_id, due_on: date):
    get_contact(db, tenant_id, contact_id)
    cursor = db.execute(
        "INSERT INTO calls (tenant_id, contact_id, due_on, done) VALUES (?, ?, ?, 0)",
        (tenant_id, contact_id, due_on.isoformat()),
    )
    return cursor.lastrowid


def complete_call(db, tenant_id, call_id):
    cursor = db.execute(
        "UPDATE calls SET done = 1 WHERE tenant_id = ? AND id = ?",
        (tenant_id, call_id),
    )
    if cursor.rowcount == 0:
        raise NotFound(f"call {call_id}")


def calls_due(db, tenant_id, today: date):
    return db.execute(
        "SELECT calls.id, contacts.name, calls.due_on FROM calls"
        " JOIN contacts ON contacts.id = calls.contact_id"
        " WHERE calls.tenant_id = ? AND calls.done = 0 AND calls.due_on <= ?"
        " ORDER BY calls.due_on, calls.id",
        (tenant_id, today.isoformat()),
    ).fetchall()


def tag_contact(db, tenant_id, contact_id, tag):
    get_contact(db, tenant_id, contact_id)
    db.execute(
        "INSERT INTO tags (tenant_id, contact_id, tag) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        (tenant_id, contact_id, tag.casefold()),
    )


def untag_contact(db, tenant_id, contact_id, tag):
    db.execute(
        "DELETE FROM tags WHERE tenant_id = ? AND contact_id = ? AND tag = ?",
        (tenant_id, contact_id, tag.casefold()),
    )


def tags_for(db, tenant_id, contact_id):
    rows = db.execute(
        "SELECT tag FROM tags WHERE tenant_id = ? AND contact_id = ? ORDER BY tag",
        (tenant_id, contact_id),
    )
    return [tag for (tag,) in rows]
