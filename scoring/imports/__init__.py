"""A club's past, from a spreadsheet: its results, and who owed what.

`reading` turns a file into rows and knows no database. `results` and `balances` compare those with
what the club has, and add what is new. `batches` writes and removes matches a few at a time.
"""
