from django.db import models


class Branch(models.Model):
    name = models.CharField(max_length=80)


class Copy(models.Model):
    title = models.CharField(max_length=200)
    branch = models.ForeignKey(Branch, on_delete=models.PROTECT)


class LoanQuerySet(models.QuerySet):
    def overdue(self, today):
        return self.filter(returned_on=None, due_on__lt=today).order_by("due_on")


class Loan(models.Model):
    copy = models.ForeignKey(Copy, on_delete=models.PROTECT)
    due_on = models.DateField()
    returned_on = models.DateField(null=True)

    objects = LoanQuerySet.as_manager()
