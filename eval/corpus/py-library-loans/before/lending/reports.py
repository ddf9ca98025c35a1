from .models import Loan


def overdue_rows(today):
    """One row for each overdue loan in the county, for the morning report."""
    return [
        {
            "loan": loan.pk,
            "days_late": (today - loan.due_on).days,
        }
        for loan in Loan.objects.overdue(today)
    ]
