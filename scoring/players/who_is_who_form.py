"""The page's side of `who_is_who`. `static/players/who-is-who.js` goes with it."""

from typing import Any
from uuid import UUID

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.common.names import name_key
from scoring.common.pages import Form
from scoring.common.problems import Problem
from scoring.models import Club
from scoring.players import who_is_who
from scoring.players.roster import Guest

NEW, NAMESAKE = "new", "namesake"


class WhoIsWhoForm(Form):
    """Always bound: where nothing was `sent`, the guess is the answer.

    A name's fields are called by the name, so that they mean the same on a page left open.
    """

    template_name = "players/parts/who_is_who.html"

    def __init__(self, club: Club, guesses: who_is_who.Guesses, sent: QueryDict) -> None:
        self.club, self.guesses = club, guesses
        self.names = {name_key(name): name for name in guesses}
        guessed = {f"is-{key}": guesses[name] or NEW for key, name in self.names.items()}
        super().__init__(guessed | sent.dict())
        players = list(club.players.values_list("pk", "name"))
        taken = {name_key(name) for _id, name in players}
        for key, name in self.names.items():
            someone_new = [(NAMESAKE, _("someone else of this name"))]
            if key not in taken or self.data[f"is-{key}"] == NEW:
                someone_new = [(NEW, _("a new player")), (NAMESAKE, _("new, under another name"))]
            choices = [*someone_new, *players]
            self.fields[f"is-{key}"] = forms.ChoiceField(label=name, choices=choices)
            self.fields[f"called-{key}"] = forms.CharField(
                label=_("Name in the club, with a surname or an initial"), required=False
            )

    def rows(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"is-{key}"], self[f"called-{key}"]) for key in self.names]

    def decide(self, answers: dict[str, Any]) -> dict[str, Guest]:
        """For `submit`."""
        chosen: dict[str, UUID | None] = {}
        new_names: dict[str, str] = {}
        for key, name in self.names.items():
            answer = answers[f"is-{key}"]
            if answer == NAMESAKE:
                new_names[name] = answers[f"called-{key}"]
            else:
                chosen[name] = None if answer == NEW else UUID(answer)
        try:
            return who_is_who.decide(self.club, self.guesses, chosen=chosen, new_names=new_names)
        except Problem as problem:
            problem.field = f"called-{name_key(problem.field)}"
            raise
