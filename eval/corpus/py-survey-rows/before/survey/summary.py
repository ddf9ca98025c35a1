from survey.reader import read_rows


def summarise(lines):
    rows = read_rows(lines)
    total = sum(1 for _ in rows)
    complete = sum(1 for row in rows if all(row.values()))
    return {"answers": total, "complete": complete / total if total else 0}
