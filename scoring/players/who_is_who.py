"""Which of the club's players are meant by names from outside it, such as those on a phone.

`guess` proposes, a person's answers go to `decide`, and `remember` keeps them for the next time.
Two spellings of one name are one person throughout.
"""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.common.locks import require_lock
from scoring.common.names import clean_name, name_key
from scoring.common.problems import conflict
from scoring.models import Alias, Club, Player
from scoring.players import roster
from scoring.players.roster import Guest

Guesses = dict[str, UUID | None]
"""By name. None is someone whom the club does not know."""


def guess(club: Club, names: Iterable[str], certain: Mapping[str, UUID]) -> Guesses:
    """What the caller knows for `certain` comes first, then what was said before, then the name."""
    known = dict(club.players.values_list("name_key", "pk"))
    known.update(club.aliases.values_list("name_key", "player"))
    known.update({name_key(name): player for name, player in certain.items()})
    return {name: known.get(name_key(name)) for name in names}


def decide(
    club: Club,
    guesses: Guesses,
    *,
    chosen: Mapping[str, UUID | None],
    new_names: Mapping[str, str],
) -> dict[str, Guest]:
    """Whom to seat for each name. Nobody is added until they are seated.

    In `chosen`, None is the player of that very name. `new_names` are for people who are to be
    added under another name, as a namesake must be. A name with no answer is as guessed.
    """
    chosen = {name_key(name): player for name, player in chosen.items()}
    new_names = {name_key(name): new_name for name, new_name in new_names.items()}
    decided: dict[str, Guest] = {}
    for name, guessed in guesses.items():
        key = name_key(name)
        if key in new_names:
            decided[name] = Guest(clean_name(new_names[key], field=name))
        else:
            decided[name] = Guest(name, chosen.get(key, guessed))
    players = [guest.id for guest in decided.values() if guest.id]
    roster.fetch(club, roster.as_merged(players), field="who")
    for name in decided:
        if name_key(name) in new_names:
            _require_unused(club, name, decided)
    return decided


def remember(club: Club, names: Collection[str], players: Collection[Player]) -> None:
    """Even where the names are alike, since a player may be renamed."""
    require_lock(club.pk)
    said = {name_key(name): player for name, player in zip(names, players, strict=True)}
    Alias.objects.bulk_create(
        [Alias(club=club, name_key=key, player=player) for key, player in said.items()],
        update_conflicts=True,
        update_fields=["player"],
        unique_fields=["club", "name_key"],
    )


def _require_unused(club: Club, name: str, decided: Mapping[str, Guest]) -> None:
    """Or two people would share one account."""
    own_key, new_name = name_key(name), decided[name].name
    new_key = name_key(new_name)
    holder = club.players.filter(name_key=new_key).first()
    if holder and new_key != own_key and holder.aliases.filter(name_key=own_key).exists():
        return  # the same answer, sent again
    others = {
        name_key(guest.name)
        for other, guest in decided.items()
        if name_key(other) != own_key and not guest.id
    }
    if holder or new_key in others:
        detail = _("The club already has “%(name)s”. For a namesake, add a surname or an initial.")
        raise conflict("name_taken", detail % {"name": new_name}, field=name)
