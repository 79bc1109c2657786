"""Princeton's database files: data.noun, index.noun, index.sense, noun.exc and the like."""
