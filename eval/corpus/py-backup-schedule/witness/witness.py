from types import SimpleNamespace

from ops.nightly import register_backups

jobs, dumped = [], []
scheduler = SimpleNamespace(daily=lambda name, after_midnight, job: jobs.append(job))
register_backups(scheduler, ["orders", "users", "stock"], SimpleNamespace(dump=dumped.append))
for job in jobs:
    job()
assert dumped == ["orders", "users", "stock"], "some databases were never backed up"
