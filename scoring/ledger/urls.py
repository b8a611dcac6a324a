from django.urls import path

from scoring.ledger import api
from scoring.ledger.pages import paying, settling

urlpatterns = [
    path("clubs/<uuid:club_id>/settle", settling.settle_up, name="settle"),
    path("players/<uuid:player_id>/statement", settling.statement, name="statement"),
    path("clubs/<uuid:club_id>/pay", paying.payment_page, name="payment"),
    path("clubs/<uuid:club_id>/forgive", paying.payment_page, {"forgiving": True}, name="forgive"),
    path("clubs/<uuid:club_id>/charge", paying.charge_page, name="charge"),
    path("clubs/<uuid:club_id>/paid", paying.ticking_page, name="ticking"),
    path("api/v1/clubs/<uuid:club_id>/settlement/announcement", api.AnnouncementView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/charges", api.ChargesView.as_view()),
    path("api/v1/charges/<uuid:charge_id>/reversal", api.ChargeReversalView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/settlement", api.SettlementView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/payments", api.PaymentsView.as_view()),
    path("api/v1/payments/<uuid:payment_id>/reversal", api.ReversalView.as_view()),
    path("api/v1/players/<uuid:player_id>/statement", api.StatementView.as_view()),
]
