"""A backup is gzipped JSON lines: a heading, then each table's columns and its rows.

    {"konchinka": 1, "migrations": [["scoring", "0001_initial"], ...]}
    {"table": "scoring.club", "columns": ["id", "name", ...]}
    ["7f0c...", "Пятница", ...]
    {"rows": 1}

It names the migrations that its tables had reached, so a later release opens it by migrating it.
"""
