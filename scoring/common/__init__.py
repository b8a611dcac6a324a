"""What every subject uses: problems, locks and versions, money, names, dates, and two bases."""
