"""Every change to a tournament: load it, let `formats` decide, and save the difference."""
