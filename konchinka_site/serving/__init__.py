"""The thin asynchronous front of the site. It waits, so that Django's few threads never do."""
