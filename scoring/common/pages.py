"""What every page shares."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from scoring.common.problems import Problem
from scoring.common.questions import Question
from scoring.models import Club

Done = TypeVar("Done")
form_page = require_http_methods(["GET", "HEAD", "POST"])


class Reader(Protocol):
    """Whoever a page is shown to."""

    @property
    def club(self) -> Club: ...


class Form(forms.Form):
    template_name = "common/form.html"
    question: Question | None = None
    """What the service asked before it would act. `show` puts it at the top of the page."""

    def submit(self, action: Callable[[dict[str, Any]], Done]) -> Done | None:
        """Acts on a valid form. A problem goes onto the form, which keeps what was typed."""
        if not self.is_valid():
            return None
        try:
            return action(self.cleaned_data)
        except Question as question:
            self.question = question
            return None
        except Problem as problem:
            self.add_error(problem.field if problem.field in self.fields else None, problem.detail)
            return None

    def offer(self, players: Iterable[tuple[UUID, str]]) -> None:
        """To each of its fields that chooses a player."""
        choices = [("", "—"), *players]
        for field in self.fields.values():
            if isinstance(field, PlayerChoice):
                field.choices = choices

    def is_done(self, action: Callable[..., object]) -> bool:
        """As `submit`, for an action that takes the fields by name and has nothing to give."""
        self.submit(lambda data: action(**data))
        return self.succeeded

    @property
    def succeeded(self) -> bool:
        """After `submit`."""
        return self.is_valid() and not self.question


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def way_back(request: HttpRequest, usual: str, *ids: object) -> str:
    """The page of ours that `?next=` names, or else the usual one."""
    asked = request.GET.get("next", "")
    return asked if re.fullmatch(r"(/[0-9a-z-]+)+", asked) else reverse(usual, args=ids)


def show(
    request: HttpRequest, access: Reader | None, template: str, **context: Any
) -> HttpResponse:
    """Renders a page in its club's time zone."""
    club = access.club if access else None
    context |= {"access": access, "club": club}
    status = 200
    for form in [value for value in context.values() if isinstance(value, Form)]:
        if form.question:
            context |= {"question": form.question, "resent": _resent(request, form.question)}
            status = 409
        elif form.errors:
            status = 400
    with timezone.override(club.time_zone if club else None):
        return render(request, template, context, status=status)


def _resent(request: HttpRequest, question: Question) -> list[tuple[str, str]]:
    """The fields of the form that says yes."""
    sent = dict(request.POST.lists())
    sent |= {name: [value] for name, value in question.repeat_with.items()}
    return [(name, value) for name, values in sent.items() for value in values]


def confirmed(
    request: HttpRequest,
    access: Reader | None,
    action: Callable[[], object],
    back: str,
    **words: Any,
) -> HttpResponse:
    """A page that asks first. Its `words`: `heading`, `about`, `yes`, and where to go `then`."""
    form = Form(posted(request))
    if form.is_done(action):
        return redirect(words.get("then", back))
    return show(request, access, "common/confirm.html", form=form, back=back, **words)


class NewId(forms.UUIDField):
    """Filled in afresh by each page, so that sending a form twice makes one thing."""

    widget = forms.HiddenInput({"data-new-id": ""})

    def __init__(self) -> None:
        super().__init__(required=False, initial=uuid4)  # it may be sent before its script comes


class AmountField(forms.CharField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {"inputmode": "decimal", "autocomplete": "off"}


class NamesField(forms.CharField):
    """One on each line, exactly. `static/players/picker.js` fills it in from taps and lists."""

    widget = forms.Textarea({"rows": 8, "data-list": ""})

    def clean(self, value: Any) -> list[str]:
        return list(filter(str.strip, super().clean(value).splitlines()))


class PlayerChoice(forms.TypedChoiceField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, coerce=UUID)
