"""Sentence encoders: fetch one, run it, give each concept its vectors, and compare words with them."""
