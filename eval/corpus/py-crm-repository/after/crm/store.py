from datetime import date

STAGES = ("lead", "qualified", "proposal", "won", "lost")
PAGE_SIZE = 100


class NotFound(LookupError):
    pass


class TenantStore:
    """The CRM's queries, each limited to one tenant. The caller owns the transaction."""

    def __init__(self, db, tenant_id):
        self._db = db
        self._tenant_id = tenant_id

    def add_contact(self, name, email):
        cursor = self._db.execute(
            "INSERT INTO contacts (tenant_id, name, email) VALUES (?, ?, ?)",
            (self._tenant_id, name.strip(), email.strip().lower()),
        )
        return cursor.lastrowid

    def get_contact(self, contact_id):
        row = self._db.execute(
            "SELECT id, name, email FROM contacts WHERE tenant_id = ? AND id = ?",
            (self._tenant_id, contact_id),
        ).fetchone()
        if row is None:
            raise NotFound(f"contact {contact_id}")
        return row

    def find_by_email(self, email):
        return self._db.execute(
            "SELECT id, name, email FROM contacts WHERE tenant_id = ? AND email = ?",
            (self._tenant_id, email.strip().lower()),
        ).fetchone()

    def list_contacts(self, after_id=0):
        return self._db.execute(
            "SELECT id, name, email FROM contacts"
            " WHERE tenant_id = ? AND id > ? AND archived = 0"
            " ORDER BY id LIMIT ?",
            (self._tenant_id, after_id, PAGE_SIZE),
        ).fetchall()

    def rename_contact(self, contact_id, name):
        cursor = self._db.execute(
            "UPDATE contacts SET name = ? WHERE tenant_id = ? AND id = ?",
            (name.strip(), self._tenant_id, contact_id),
        )
        if cursor.rowcount == 0:
            raise NotFound(f"contact {contact_id}")

    def archive_contact(self, contact_id):
        cursor = self._db.execute(
            "UPDATE contacts SET archived = 1 WHERE tenant_id = ? AND id = ?",
            (self._tenant_id, contact_id),
        )
        if cursor.rowcount == 0:
            raise NotFound(f"contact {contact_id}")

    def open_deal(self, contact_id, title, cents):
        if cents < 0:
            raise ValueError("A deal cannot have a negative value")
        self.get_contact(contact_id)
        cursor = self._db.execute(
            "INSERT INTO deals (tenant_id, contact_id, title, cents, stage) VALUES (?, ?, ?, ?, ?)",
            (self._tenant_id, contact_id, title, cents, STAGES[0]),
        )
        return cursor.lastrowid

    def move_deal(self, deal_id, stage):
        if stage not in STAGES:
            raise ValueError(f"Unknown stage {stage!r}")
        cursor = self._db.execute(
            "UPDATE deals SET stage = ? WHERE tenant_id = ? AND id = ?",
            (stage, self._tenant_id, deal_id),
        )
        if cursor.rowcount == 0:
            raise NotFound(f"deal {deal_id}")

    def deals_for(self, contact_id):
        return self._db.execute(
            "SELECT id, title, cents, stage FROM deals"
            " WHERE tenant_id = ? AND contact_id = ?"
            " ORDER BY id",
            (self._tenant_id, contact_id),
        ).fetchall()

    def pipeline_value(self):
        totals = dict.fromkeys(STAGES, 0)
        rows = self._db.execute(
            "SELECT stage, SUM(cents) FROM deals WHERE tenant_id = ? GROUP BY stage",
            (self._tenant_id,),
        )
        for stage, cents in rows:
            totals[stage] = cents
        return totals

    def add_note(self, contact_id, body):
        self.get_contact(contact_id)
        cursor = self._db.execute(
            "INSERT INTO notes (tenant_id, contact_id, body) VALUES (?, ?, ?)",
            (self._tenant_id, contact_id, body),
        )
        return cursor.lastrowid

    def notes_for(self, contact_id, after_id=0):
        return self._db.execute(
            "SELECT id, body FROM notes"
            " WHERE contact_id = ? AND id > ?"
            " ORDER BY id LIMIT ?",
            (contact_id, after_id, PAGE_SIZE),
        ).fetchall()

    def delete_note(self, note_id):
        cursor = self._db.execute(
            "DELETE FROM notes WHERE tenant_id = ? AND id = ?",
            (self._tenant_id, note_id),
        )
        if cursor.rowcount == 0:
            raise NotFound(f"note {note_id}")

    def schedule_call(self, contact_id, due_on: date):
        self.get_contact(contact_id)
        cursor = self._db.execute(
            "INSERT INTO calls (tenant_id, contact_id, due_on, done) VALUES (?, ?, ?, 0)",
            (self._tenant_id, contact_id, due_on.isoformat()),
        )
        return cursor.lastrowid

    def complete_call(self, call_id):
        cursor = self._db.execute(
            "UPDATE calls SET done = 1 WHERE tenant_id = ? AND id = ?",
            (self._tenant_id, call_id),
        )
        if cursor.rowcount == 0:
            raise NotFound(f"call {call_id}")

    def calls_due(self, today: date):
        return self._db.execute(
            "SELECT calls.id, contacts.name, calls.due_on FROM calls"
            " JOIN contacts ON contacts.id = calls.contact_id"
            " WHERE calls.tenant_id = ? AND calls.done = 0 AND calls.due_on <= ?"
            " ORDER BY calls.due_on, calls.id",
            (self._tenant_id, today.isoformat()),
        ).fetchall()

    def tag_contact(self, contact_id, tag):
        self.get_contact(contact_id)
        self._db.execute(
            "INSERT INTO tags (tenant_id, contact_id, tag) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            (self._tenant_id, contact_id, tag.casefold()),
        )

    def untag_contact(self, contact_id, tag):
        self._db.execute(
            "DELETE FROM tags WHERE tenant_id = ? AND contact_id = ? AND tag = ?",
            (self._tenant_id, contact_id, tag.casefold()),
        )

    def tags_for(self, contact_id):
        rows = self._db.execute(
            "SELECT tag FROM tags WHERE tenant_id = ? AND contact_id = ? ORDER BY tag",
            (self._tenant_id, contact_id),
        )
        return [tag for (tag,) in rows]
