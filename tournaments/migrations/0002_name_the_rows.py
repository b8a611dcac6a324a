from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]
    operations = [
        # New names in Python only: the tables stay as they are.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("entrant", "tournaments_entrant"),
                migrations.AlterModelTable("table", "tournaments_table"),
                migrations.RenameModel("Entrant", "EntrantRow"),
                migrations.RenameModel("Table", "TableRow"),
            ]
        )
    ]
