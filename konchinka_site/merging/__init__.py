"""Two players who turn out to be one person, in both apps at once."""
