-- Empty `bags`: how often each term occurs in what one kind of text, such as English glosses, says of a concept.
CREATE TEMP TABLE bags (concept BIGINT, kind VARCHAR, term VARCHAR, n INTEGER)
