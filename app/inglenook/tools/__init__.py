"""Sums, dates, units and tables, worked out by code. A model may say what to work out, but gives no figure."""
