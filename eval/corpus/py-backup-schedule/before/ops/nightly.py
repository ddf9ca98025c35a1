from datetime import timedelta

FIRST_RUN = timedelta(hours=2)


def register_backups(scheduler, databases, dumper):
    def back_up_all():
        for database in databases:
            dumper.dump(database)

    scheduler.daily("backup", after_midnight=FIRST_RUN, job=back_up_all)
