from collections.abc import Callable
from typing import Any

from django import forms

from scoring.common import problems
from scoring.common.pages import Form
from scoring.common.problems import Problem
from scoring.matches.hosts import Consent


class AskingForm(Form):
    """Sent a second time, with `void`, once the organiser has seen whom it would reseat."""

    void = forms.CharField(required=False, widget=forms.HiddenInput)
    question: Problem | None = None

    def is_agreed(self, action: Callable[[Consent], object]) -> bool:
        def attempt(void: str, **rest: Any) -> None:
            try:
                ids = [forms.UUIDField().clean(each) for each in void.split(",") if each]
                action(Consent(ids, ask=True))
            except forms.ValidationError:
                raise problems.stale_page() from None
            except Problem as problem:
                self.question = problem if "matches" in problem.extra else None
                raise

        return self.is_done(attempt)
