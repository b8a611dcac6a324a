from typing import Any

from django.db import migrations, models


def release_needless_lines(apps: Any, schema_editor: Any) -> None:
    """An announced line whose payer owes nothing, and whose payee is owed nothing."""
    database = schema_editor.connection.alias
    players = apps.get_model("scoring", "Player").objects.using(database)
    for plan in apps.get_model("scoring", "Plan").objects.using(database):
        balances = {str(each.pk): each.balance for each in players.filter(club=plan.pk)}
        for line in plan.transfers:
            is_unpaid = sum(part for _payment, part in line["payments"]) < line["total"]
            is_needless = balances.get(line["from"], 0) >= 0 >= balances.get(line["to"], 0)
            if line["announced"] and is_unpaid and is_needless:
                line["released_by"] = line["released_by"] or str(plan.pk)
        plan.save()


class Migration(migrations.Migration):
    dependencies = [("scoring", "0009_aliases_and_carried_entries")]
    operations = [
        migrations.AlterModelTable(name="entryrow", table=None),
        migrations.AlterField(
            model_name="match",
            name="host",
            field=models.UUIDField(help_text="None, for a friendly.", null=True),
        ),
        migrations.AddField(
            model_name="plan",
            name="copied",
            field=models.BooleanField(
                default=False, help_text="Its text was copied, and not shared."
            ),
        ),
        migrations.AddField(
            model_name="club", name="keys_used", field=models.BooleanField(default=True)
        ),
        migrations.RunPython(release_needless_lines),
    ]
