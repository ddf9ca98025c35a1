from datetime import date

import django
from django.conf import settings

settings.configure(
    INSTALLED_APPS=["lending"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
)
django.setup()

from django.db import connection
from django.test.utils import CaptureQueriesContext
from lending.models import Branch, Copy, Loan
from lending.reports import overdue_rows

with connection.schema_editor() as editor:
    for model in (Branch, Copy, Loan):
        editor.create_model(model)
branch = Branch.objects.create(name="Central")
for number in range(20):
    Loan.objects.create(copy=Copy.objects.create(title=f"Volume {number}", branch=branch), due_on=date(2024, 1, 1))

with CaptureQueriesContext(connection) as queries:
    assert len(overdue_rows(date(2024, 2, 1))) == 20
assert len(queries) < 5, "queries grew with the number of loans"
