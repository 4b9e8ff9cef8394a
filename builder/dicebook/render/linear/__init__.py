"""Sheets and boards in one reading order, for Word and for screen readers."""
