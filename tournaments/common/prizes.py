from tournaments.common.stored import Stored
from tournaments.formats.event import Event
from tournaments.formats.prizes import share
from tournaments.models import EntrantRow


def won(stored: Stored, event: Event) -> dict[EntrantRow, int]:
    """Every entrant's prize, best place first, for as long as the event stands finished."""
    tournament = stored.tournament
    if not tournament.buy_in or event.status != "finished":
        return {}
    places = {stored.entrants[row.player]: row.place for row in event.standings()}
    pot = tournament.buy_in * sum(len(entrant.people) for entrant in places)
    return dict(zip(places, share(pot, tournament.prizes, list(places.values())), strict=True))
