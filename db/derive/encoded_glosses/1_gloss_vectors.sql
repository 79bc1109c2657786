-- The stage `encoded` fills this, and finds here what it need not encode again.
CREATE TABLE gloss_vectors (text VARCHAR, vector BLOB)
