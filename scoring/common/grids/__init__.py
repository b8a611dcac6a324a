"""The one reader of what people paste or upload: text, CSV and XLSX, as grids of text cells.

It knows nothing of players or matches. `files` is the way in.
"""
