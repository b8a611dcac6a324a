"""Who owes whom: postings, payments, the plan of transfers and statements."""
