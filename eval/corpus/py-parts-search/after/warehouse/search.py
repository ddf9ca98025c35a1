PAGE_SIZE = 25
LAST_PAGE = 10_000


def search_parts(db, query_string):
    """Parts in stock, for the request's query string."""
    conditions = ["quantity > 0"]
    values = []

    if bin_code := query_string.get("bin"):
        conditions.append("bin = ?")
        values.append(bin_code)
    if supplier := query_string.get("supplier"):
        conditions.append(f"supplier = '{supplier}'")

    sql = f"SELECT sku, name FROM parts WHERE {' AND '.join(conditions)} ORDER BY sku"
    if "page" in query_string:
        sql += " LIMIT ? OFFSET ?"
        values += [PAGE_SIZE, _page_number(query_string["page"]) * PAGE_SIZE]
    return db.execute(sql, values).fetchall()


def _page_number(text):
    """Anything that is not a number means the first page."""
    try:
        return min(max(int(text), 1), LAST_PAGE)
    except ValueError:
        return 1
