"""The reads behind each of a hall's phones."""

from django.db.models import Q

from scoring.models.reads import prepared_one
from tournaments.models.events import EntrantRow, TableRow, Tournament

# Most requests need only the versions, and a large hall's standings are long.
tournament = prepared_one(lambda pk: Tournament.objects.defer("standings").filter(pk=pk))
table_of_match = prepared_one(lambda pk: TableRow.objects.filter(match=pk))
entrant = prepared_one(
    lambda tournament, player: EntrantRow.objects.filter(
        Q(player=player) | Q(partner=player), tournament=tournament
    )
)
