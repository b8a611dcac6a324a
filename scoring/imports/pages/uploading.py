"""Choosing a file and checking how it was read. `static/imports/upload.js` keeps the file, and
sends it again with each answer."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from engine.rules import MAX_TARGET, MIN_TARGET, HouseRules
from scoring.clubs.access import Keyring
from scoring.common.grids.rows import MOST_BYTES
from scoring.common.pages import Form, NewId, form_page, posted, show
from scoring.common.problems import Problem
from scoring.imports import balances, results
from scoring.imports.reading import balances as balance_files
from scoring.imports.reading import result_columns
from scoring.imports.reading.columns import Column, Meaning
from scoring.imports.uploads import Upload
from scoring.models import Role

WHO = "who-"
MATCHES_AT_EACH_END, SKIPPED_ON_SHOW, DOUBTS_ON_SHOW = 2, 1000, 10


class UploadForm(Form):
    row_id = NewId()
    file = forms.FileField(required=False, allow_empty_file=True)
    columns = forms.TypedMultipleChoiceField(choices=Meaning, coerce=Meaning, required=False)
    dates = forms.ChoiceField(
        label=_("In dates with slashes, first comes"),
        choices=[("dmy", _("the day")), ("mdy", _("the month"))],
        widget=forms.RadioSelect,
        required=False,
    )
    target = forms.IntegerField(
        label=_("Play to"),
        min_value=MIN_TARGET,
        max_value=MAX_TARGET,
        widget=forms.NumberInput({"placeholder": HouseRules.target}),
        required=False,
    )

    def upload(self) -> Upload:
        if not self.is_valid():
            raise Problem("invalid", _("Check what is marked below."))
        sent = self.cleaned_data
        answers = {name: value for name, value in self.data.items() if name.startswith(WHO)}
        return Upload(
            data=sent["file"].read(MOST_BYTES + 1) if sent["file"] else b"",
            columns=sent["columns"],
            who={name.removeprefix(WHO): value for name, value in answers.items()},
            dates=sent["dates"] or None,
            target=sent["target"] or HouseRules.target,
            id=sent["row_id"] or uuid4(),
        )


@form_page
def results_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.HELPER)
    form = UploadForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form, "meanings": result_columns.MEANINGS}
    if form.is_bound:
        try:
            upload = form.upload()
            if "go" not in request.POST:
                found, made = results.preview(access, upload), None
            else:
                found, made = results.add(access, upload)
            if made:
                return redirect("past-import", made.pk)
            context |= _of_any_file(found, upload) | _of_results(found, upload)
        except Problem as problem:
            context |= _of_problem(problem)
    return show(request, access, "imports/results.html", **context)


@form_page
def balances_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.HELPER)
    form = UploadForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form, "meanings": balance_files.MEANINGS}
    if form.is_bound:
        try:
            upload = form.upload()
            found = balances.preview(access, upload)
            context |= _of_any_file(found, upload)
            balances.require_sound(access.club, found)
            if "go" in request.POST and (made := balances.add(access, upload)[1]):
                return redirect("past-import", made.pk)
        except Problem as problem:
            context |= _of_problem(problem)
    return show(request, access, "imports/balances.html", **context)


def _of_any_file(found: results.Preview | balances.Preview, upload: Upload) -> dict[str, Any]:
    people = found.people
    who = [
        {
            "name": name,
            "person": person,
            "similar": people.similar.get(person.name),
            "is_answered": name in upload.who,
        }
        for name, person in people.by_name.items()
    ]
    return {
        "found": found,
        "columns": found.reading.columns,
        "columns_read": _columns_read(found.reading.columns),
        "columns_unread": _columns_unread(found.reading.columns),
        "who": sorted(who, key=lambda each: not each["similar"]),
        "new_players": len({each for each in people.by_name.values() if not each.id}),
        "has_doubles": bool(people.similar),
        "names": sorted({*people.known_names, *(each.name for each in people.by_name.values())}),
        "skipped": found.skipped[:SKIPPED_ON_SHOW],
        "skipped_more": max(0, len(found.skipped) - SKIPPED_ON_SHOW),
    }


def _columns_read(columns: list[Column]) -> list[str]:
    """The headings of those that are used, so that one which is missing can be seen at a glance."""
    used = (each for each in columns if each.meaning != Meaning.IGNORED)
    return [each.heading or str(each.meaning.label) for each in used]


def _columns_unread(columns: list[Column]) -> list[str]:
    unused = (each for each in columns if each.meaning == Meaning.IGNORED)
    return [each.heading for each in unused if each.heading and each.examples]


def _of_results(found: results.Preview, upload: Upload) -> dict[str, Any]:
    new = found.new
    shown = sorted(new, key=lambda match: match.when.evening)
    del shown[MATCHES_AT_EACH_END:-MATCHES_AT_EACH_END]
    examples = [
        {
            "day": match.when.evening,
            "written": match.written_date,
            "seats": [
                (found.people.by_name[name].name, match.totals[seat % len(match.totals)])
                for seat, name in enumerate(match.names)
            ],
        }
        for match in shown
    ]
    resembling = [each for each in found.matches if each.resembles]
    short = [match for match in new if match.is_short]
    return {
        "resembling": resembling[:DOUBTS_ON_SHOW],
        "resembling_more": len(resembling[DOUBTS_ON_SHOW:]),
        "short": short[:DOUBTS_ON_SHOW],
        "short_more": len(short[DOUBTS_ON_SHOW:]),
        "new": len(new),
        "known": len(found.matches) - len(new),
        "examples": examples,
        "order": found.reading.order,
        "target": upload.target,
    }


def _of_problem(problem: Problem) -> dict[str, Any]:
    if "columns" in problem.extra:
        return {"problem": problem, "columns": problem.extra["columns"]}
    return {"problem": problem}
