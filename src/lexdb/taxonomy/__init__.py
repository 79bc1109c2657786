"""A wordnet's hierarchy as arrays, and the measures of similarity on it."""
