"""What every format needs: opening a file, its rows and records, and writing one safely."""
