import json
from uuid import uuid4

from scoring.carrying import parcels
from tests.clients import Api, ok
from tests.factories import parcel_of

WIN = 3 * [[5, 0]]


def sent(club, parcel, **more):
    return Api(club, "member").post(f"clubs/{club.pk}/carried", {"parcel": parcel, **more})


def carry(club, parcel, **more):
    answer = ok(sent(club, parcel, **more))
    return [each["code"] or each["outcome"] for each in answer["matches"]]


def link(parcel):
    return "https://cards.example.org/" + parcels.as_link(json.dumps(parcel).encode())


def together(*several):
    return {"konchinka_parcel": 1, "matches": [each["matches"][0] for each in several]}


def long_match(length):
    """Each line is written, corrected twice and struck out, so that nobody ever wins."""
    entries = []
    for number in range(1, length // 4 + 1):
        entry_id = None
        for points in [3, 2], [4, 1], [0, 5]:
            replaces, entry_id = entry_id, str(uuid4())
            write = {"kind": "write", "number": number, "entry_id": entry_id}
            entries.append(write | {"replaces": replaces, "entry": {"points": points}})
        entries.append({"kind": "strike", "number": number, "entry_id": entry_id})
    return parcel_of(None, entries=entries)


def first_line_corrected_after_each(lines):
    """Three players who stay level at the top, so that every line counts."""
    parcel = parcel_of(None, *lines * [[1, 1, 1]], names=["Анна", "Борис", "Вера"])
    (match,) = parcel["matches"]
    entries, first = [], match["entries"][0]
    for entry in match["entries"]:
        first = first | {"replaces": first["entry_id"], "entry_id": str(uuid4())}
        entries += [entry, first]
    match["entries"] = entries
    return parcel
