from datetime import timedelta

FIRST_RUN = timedelta(hours=2)
# Dumps that start together saturate the disk.
STAGGER = timedelta(minutes=10)


def register_backups(scheduler, databases, dumper):
    for position, database in enumerate(databases):
        scheduler.daily(
            f"backup-{database}",
            after_midnight=(FIRST_RUN + position * STAGGER) % timedelta(days=1),
            job=lambda: dumper.dump(database),
        )
