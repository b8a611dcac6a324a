from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_store_places_and_prizes")]
    operations = [migrations.RemoveField("tournament", "absence_counts")]
