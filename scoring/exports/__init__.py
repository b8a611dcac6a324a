"""A club's matches and money as spreadsheets."""
