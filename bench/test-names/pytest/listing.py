"""A pytest plugin that writes down what was collected."""

import json
import os

rows = []


def pytest_collectreport(report):
    if report.passed and report.nodeid.endswith(".py"):
        rows.append({"file": os.path.abspath(report.nodeid), "scope": report.nodeid})


def pytest_collection_finish(session):
    for item in session.items:
        file, name = item.nodeid.split("[")[0].split("::", 1)
        defined_in, line, _ = item.location
        row = {"runner": "pytest", "scope": file, "id": name}
        # A decorator from another file hides where the test is.
        rows.append({**row, "line": line + 1} if defined_in == file else row)
    with open("../pytest.jsonl", "w") as listing:
        listing.writelines(json.dumps(row) + "\n" for row in rows)
