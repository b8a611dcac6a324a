"""What `serve` does for a club's own computer: its page, its address and its copies."""
