-- WN-LMF's relations, from a JSON array of rows.
INSERT INTO aligned.relation_types
SELECT row ->> 0, row ->> 1, row ->> 2, row ->> 3, row ->> 4 FROM unnest($rows::JSON::JSON[]) rows(row)
