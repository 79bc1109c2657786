"""WN-LMF 1.0 to 1.4: the Global WordNet Association's XML."""
