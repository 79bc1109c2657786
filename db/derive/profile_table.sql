-- A profile: the terms that go with each concept. Run-length coding lets a scan skip a concept at a time.
CREATE TABLE profile (concept BIGINT USING COMPRESSION rle, term INTEGER, weight SMALLINT)
