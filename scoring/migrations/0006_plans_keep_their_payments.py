from typing import Any

from django.db import migrations


def note_payments(apps: Any, schema_editor: Any) -> None:
    """A line's payments were those made between its two people since the plan was drawn."""
    database = schema_editor.connection.alias
    payments = apps.get_model("scoring", "Payment").objects.using(database)
    for plan in apps.get_model("scoring", "Plan").objects.using(database):
        since = payments.filter(
            club=plan.pk, version__gt=plan.version, reverses=None, reversal=None
        )
        plan.transfers = [
            {
                "from": payer,
                "to": payee,
                "total": total,
                "announced": False,
                "payments": [
                    [str(each.pk), each.amount] for each in since.filter(payer=payer, payee=payee)
                ],
                "released_by": None,
            }
            for payer, payee, total in plan.transfers
        ]
        plan.save()


class Migration(migrations.Migration):
    dependencies = [("scoring", "0005_clocks")]
    operations = [migrations.RunPython(note_payments)]
