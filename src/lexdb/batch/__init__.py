"""Tagging at any size: cut the input into tasks, run them anywhere, and write the results in order."""
