"""Django's SQLite backend, made to notice when its file is lost, replaced or damaged."""
