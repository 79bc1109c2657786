"""Write a loaded wordnet out: as WN-LMF, as a tab file or as a table."""
