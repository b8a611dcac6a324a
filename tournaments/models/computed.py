from django.db import models


class Computed(models.Model):
    """Has figures that Celery works out. They are stale for as long as the two versions differ."""

    results_version = models.PositiveIntegerField(default=0)
    computed_version = models.PositiveIntegerField(default=0)
    stale_since = models.DateTimeField(null=True, db_index=True)

    class Meta:
        abstract = True

    @property
    def is_current(self) -> bool:
        return self.computed_version == self.results_version
