"""Gives each tournament a guests' key, and writes into the log what is known of a club's past.

It is here, and not in `scoring`, since one log has the past of both apps, in order.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db import migrations

MONEY, CORRECTIONS = "money", "corrections"
BATCH = 500


class Past(NamedTuple):
    at: datetime
    action: str
    data: dict[str, Any]
    tags: set[str]
    author: tuple[str, Any] = ("", None)
    """A role and a key's id."""


def of_the_club(club: Any) -> Iterator[Past]:
    yield Past(club.created_at, "club.founded", {}, set())
    for key in club.keys.all():
        link = {"link": [key.role, key.label]}
        if (key.created_at - club.created_at).total_seconds() > 1:  # not one of its first three
            yield Past(key.created_at, "link.made", link, set())
        if key.revoked_at:
            yield Past(key.revoked_at, "link.revoked", link, set())


def of_the_matches(club: Any, names: dict[Any, str]) -> Iterator[Past]:
    for match in club.matches.prefetch_related("seats", "entries").iterator(BATCH):
        seated = [seat.player_id for seat in match.seats.all()]
        people, count = set(map(str, seated)), len(match.totals)
        sides = [" + ".join(names[each] for each in seated[side::count]) for side in range(count)]
        entries = list(match.entries.all())
        about = {"match": str(match.pk), "scores": sides}  # totals are known only at the end
        corrections = [each for each in entries if each.action != "write" or each.replaces]
        if match.finished_at:
            scores = [[side, str(total)] for side, total in zip(sides, match.totals, strict=True)]
            last = [each for each in entries if each.action == "write" and not each.replaces][-1]
            is_as_it_ended = all(each.position < last.position for each in corrections)
            data = about | {"scores": scores} if is_as_it_ended else about
            yield Past(last.made_at, "match.finished", data, people, (last.role, last.key_id))
        for entry in corrections:
            what = "deal" if entry.number else "totals"
            action = {
                "write": f"{what}.corrected",
                "strike": f"{what}.struck",
                "void": "match.voided",
                "restore": "match.restored",
            }[entry.action]
            data = about | {"number": entry.number}
            tags = people | {CORRECTIONS}
            yield Past(entry.made_at, action, data, tags, (entry.role, entry.key_id))


def of_the_money(club: Any, names: dict[Any, str]) -> Iterator[Past]:
    def past(row: Any, what: str, people: list[Any], **data: Any) -> Past:
        data |= {"payee": names[row.payee_id], "amount": row.amount}
        tags = {MONEY, str(row.payee_id), *map(str, people)}
        if row.reverses_id:
            tags.add(CORRECTIONS)
        action = f"{what}.reversed" if row.reverses_id else f"{what}.recorded"
        return Past(row.made_at, action, data, tags, (row.role, row.key_id))

    for payment in club.payments.iterator(BATCH):
        what = "forgiving" if payment.kind == "forgiven" else "payment"
        yield past(payment, what, [payment.payer_id], payer=names[payment.payer_id])
    for charge in club.charges.prefetch_related("shares"):
        among = [share.player_id for share in charge.shares.all()]
        listed = [names[each] for each in among]
        yield past(charge, "charge", among, title=charge.title, names=listed)
    if hasattr(club, "plan") and club.plan.announced_at:
        yield Past(club.plan.announced_at, "plan.sent", {}, {MONEY})


def of_the_tournaments(club: Any, names: dict[Any, str]) -> Iterator[Past]:
    for season in club.seasons.all():
        yield Past(season.created_at, "season.started", {"title": season.name}, set())
    for tournament in club.tournaments.prefetch_related("entrants", "adjustments").iterator(20):
        about = {"tournament": str(tournament.pk), "title": tournament.name}
        yield Past(tournament.created_at, "tournament.created", about, set())
        for each in tournament.adjustments.all():
            data = about | {"names": [names[each.player_id]], "points": f"{each.points:+}"}
            tags = {str(each.player_id)}
            yield Past(each.made_at, "points.adjusted", data | {"note": each.note}, tags)
            if each.removed_at:
                yield Past(each.removed_at, "points.restored", data, tags | {CORRECTIONS})
        if tournament.status == "cancelled" and tournament.finished_at:
            yield Past(tournament.finished_at, "tournament.cancelled", about, {MONEY, CORRECTIONS})
        elif tournament.finished_at:
            first = {row["player"] for row in tournament.standings if row["place"] == 1}
            rows = [row for row in tournament.entrants.all() if str(row.pk) in first]
            winners = [each for row in rows for each in (row.player_id, row.partner_id) if each]
            data = about | {"names": [names[each] for each in winners]}
            tags = {MONEY, *map(str, winners)}
            yield Past(tournament.finished_at, "tournament.finished", data, tags)


def write_the_past(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entry, tag = apps.get_model("scoring", "LogEntry"), apps.get_model("scoring", "LogTag")
    for club in apps.get_model("scoring", "Club").objects.using(database).filter(log=None):
        names = dict(club.players.values_list("pk", "name"))
        known = [
            *of_the_club(club),
            *of_the_matches(club, names),
            *of_the_money(club, names),
            *of_the_tournaments(club, names),
        ]
        known.sort(key=lambda past: past.at)
        rows = [
            entry(club=club, at=at, action=action, data=data, role=role, key_id=key)
            for at, action, data, _tags, (role, key) in known
        ]
        entry.objects.using(database).bulk_create(rows, BATCH)
        tags = [
            tag(club=club, entry=row, name=name)
            for row, past in zip(rows, known, strict=True)
            for name in sorted(past.tags)
        ]
        tag.objects.using(database).bulk_create(tags, BATCH)


def invite_guests(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    key = apps.get_model("scoring", "Key")
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    keys = [
        key(club_id=club, role="guest", host=tournament, label=name)
        for tournament, club, name in tournaments.values_list("pk", "club", "name")
    ]
    key.objects.using(database).bulk_create(keys, BATCH)


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0012_log_and_more_roles"),
        ("tournaments", "0009_forget_absence_counts"),
    ]
    operations = [
        migrations.RunPython(write_the_past, migrations.RunPython.noop),
        migrations.RunPython(invite_guests, migrations.RunPython.noop),
    ]
