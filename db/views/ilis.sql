-- A row per line of each loaded ILI map.
SELECT
    source,  -- The map
    'i' || ili AS ili,  -- The interlingual index id
    ili::BIGINT AS concept,  -- The concept with that id
    synset,  -- The offset that the map gives it
    definition,  -- The definition that the map gives it
    status,  -- Its status, such as active or deprecated
    confidence  -- How sure an automatic map is of the offset, from 0 to 1
FROM stored.ilis
