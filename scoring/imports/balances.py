"""Opening balances. A file states them for the people that it names, so it never adds twice."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from scoring.clubs import founding, log
from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.locks import locked
from scoring.common.names import listed
from scoring.common.problems import Problem
from scoring.imports import uploads
from scoring.imports.people import People, Person
from scoring.imports.reading import balances as files
from scoring.imports.reading.balances import Reading
from scoring.imports.reading.columns import Skipped
from scoring.imports.uploads import Upload
from scoring.ledger import postings
from scoring.models import Club, Import, OpeningBalance, Role


class Balance(NamedTuple):
    person: Person
    name: str
    """As in the file."""
    amount: int
    before: int
    """What earlier imports have given them."""

    @property
    def change(self) -> int:
        return self.amount - self.before


@dataclass(frozen=True)
class Preview:
    reading: Reading
    people: People
    balances: list[Balance]

    @property
    def skipped(self) -> list[Skipped]:
        return self.reading.skipped

    @property
    def new(self) -> list[Balance]:
        return [each for each in self.balances if each.change]


def preview(access: Access, upload: Upload) -> Preview:
    club = access.require(Role.HELPER).club
    return _compare(club, files.read(club, upload.data, columns=upload.columns), upload)


def add(access: Access, upload: Upload) -> tuple[Preview, Import | None]:
    """No import is made of a file that has nothing new."""
    found = preview(access, upload)
    with locked(access.club) as club:
        if made := uploads.sent_before(access, upload, Import.Kind.BALANCES):
            return found, made
        if club.decimals != access.club.decimals:  # its currency has just been changed
            found = _compare(club, files.read(club, upload.data, columns=upload.columns), upload)
        else:
            found = _compare(club, found.reading, upload)
        require_sound(club, found)
        if not found.new:
            return found, None
        changing = {each.person for each in found.new}
        names = [name for name, person in found.people.by_name.items() if person in changing]
        ids, added = found.people.add(names)
        made = uploads.begin(
            access,
            upload,
            added,
            builds_on=_imports_that_name(club, found.people),
            kind=Import.Kind.BALANCES,
            size=len(found.new),
        )
        OpeningBalance.objects.bulk_create(
            OpeningBalance(source=made, player_id=ids[each.name], amount=each.change)
            for each in found.new
        )
        founding.fix_currency(club)
        postings.post_opening(made)
        record(access, "balances.imported", made)
    return found, made


def record(access: Access, action: str, made: Import) -> None:
    rows = list(made.balances.select_related("player").order_by("-amount"))
    names = [[row.player.name, money.signed(row.amount, access.club)] for row in rows]
    about = [row.player_id for row in rows]
    log.record(access, action, about=about, names=names)


def require_sound(club: Club, found: Preview) -> None:
    """Apart from `preview`, so that a page can show the balances beside what is wrong with them."""
    skipped = [each._asdict() for each in found.reading.skipped]
    if total := sum(each.amount for each in found.balances):
        detail = _("The balances must add up to zero, but they come to %(total)s.")
        detail %= {"total": money.signed(total, club)}
        raise Problem(
            "balances_total", detail, difference=money.plain(total, club), skipped=skipped
        )
    if total := sum(each.change for each in found.balances):
        detail = _(
            "Opening balances were brought in before for: %(names)s. "
            "List everybody from both files in one, or take the earlier one back first."
        )
        detail %= {"names": listed([each.person.name for each in found.balances if each.before])}
        raise Problem("balances_overlap", detail, 409, difference=money.plain(total, club))


def _in_force(club: Club) -> QuerySet[OpeningBalance]:
    return OpeningBalance.objects.filter(source__club=club, source__reversed_at=None)


def _imports_that_name(club: Club, people: People) -> set[UUID]:
    named = {person.id for person in people.by_name.values()}
    rows = _in_force(club).values_list("source", "player")
    return {source for source, player in rows if player in named}


def _compare(club: Club, reading: Reading, upload: Upload) -> Preview:
    people = People.named(club, reading.amounts, upload.who)
    before = dict(_in_force(club).values_list("player").annotate(Sum("amount")))
    amounts, names = Counter[Person](), dict[Person, str]()
    for name, amount in reading.amounts.items():
        amounts[people.by_name[name]] += amount
        names.setdefault(people.by_name[name], name)
    balances = [
        Balance(person, names[person], amount, before.get(person.id, 0))
        for person, amount in amounts.items()
    ]
    return Preview(reading, people, [each for each in balances if each.amount or each.before])
