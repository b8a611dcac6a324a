"""Starting a match, writing on its sheet, and its history."""
