def status_of(db, barcode):
    row = db.execute("SELECT status FROM samples WHERE barcode = ?", (barcode,)).fetchone()
    return row[0] if row else None
