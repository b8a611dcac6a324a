from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.locks import locked
from scoring.common.problems import Problem
from scoring.imports import balances, batches, results, wording
from scoring.ledger import postings
from scoring.models import Import, Role, Seat


def reverse(access: Access, source: Import) -> tuple[Import, bool]:
    """Takes an import back whole, even a half-written one, and says whether that is new.

    Its matches are removed. Its balances stay in statements, beside what cancels them.
    """
    seats = Seat.objects.filter(match__imported=source).order_by()
    players = list(seats.values_list("player", flat=True).distinct())
    with locked(access.require(Role.HELPER).club) as club:
        source = club.imports.get(pk=source.pk)
        if is_new := not source.reversed_at:
            _require_nothing_built_on(source)
            source.reversed_at = timezone.now()
            if source.kind == Import.Kind.MATCHES:
                source.busy_since = source.reversed_at
                source.batches.all().delete()
                results.record(access, "results.reversed", source, players)
            else:
                postings.post_opening(source)
                balances.record(access, "balances.reversed", source)
            source.save()
    batches.finish(club)
    source.refresh_from_db()
    return source, is_new


def built_on(source: Import) -> list[Import]:
    """The later imports that hold only how their files differ from this one, newest first."""
    in_force = source.club.imports.filter(kind=source.kind, reversed_at=None)
    return [each for each in in_force if str(source.pk) in each.builds_on]


def _require_nothing_built_on(source: Import) -> None:
    """What was left would be in neither file."""
    if later := built_on(source):
        detail = _(
            "A later import added only what differed from this one: %(summary)s. "
            "Take that back first, then this one, and bring in the right file again."
        )
        detail %= {"summary": wording.summary(later[0])}
        raise Problem("import_built_on", detail, 409, imports=[each.pk for each in later])
