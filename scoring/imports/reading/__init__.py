"""What a file of results or balances says. Nothing here reads or writes the database."""
