"""Wordnets as rows that name their synsets: OMW's tab files, and tables with a header."""
