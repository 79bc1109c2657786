-- Each synset's concept: its ILI number, else a hash of its lexicon and id, above 2^32 and below 2^53.
-- An external synset is another wordnet's, so it is here only if its concept is known.
CREATE TABLE own_synsets AS
WITH
stated AS (
    SELECT lexicon, lang, prefix, format, s.*, s.rowid AS place
    FROM stored.synsets s JOIN changed ON lexicon = source
    WHERE external IS NOT TRUE OR format <> 'wn-lmf'
),
repeated AS (SELECT source, synset, min(place) AS first FROM stated GROUP BY source, synset HAVING count(*) > 1),
worded AS (
    SELECT source, synset, min(pos) AS pos
    FROM stored.senses SEMI JOIN (FROM stated WHERE pos IS NULL) USING (source, synset)
    GROUP BY source, synset
)
SELECT
    lexicon, lang, format, s.synset AS id, prefix || s.synset AS synset,
    coalesce(s.pos, worded.pos, nullif(pwn30[-1], ''), 'u') AS pos,
    coalesce(
        s.ili, s.concept, inferred.ili,
        (md5_number_lower(lexicon || ' ' || s.synset) % ((1::UBIGINT << 53) - (1::UBIGINT << 33)))::BIGINT
            + (1::BIGINT << 33)
    )::BIGINT AS concept,
    pwn30, supersense, members, line, s.ili, coalesce(place > first, false) AS repeated,
    external IS TRUE AS external, attributes, coalesce(attributes ->> 'partOfSpeech', s.pos) AS stated_pos
FROM stated s
LEFT JOIN inferred USING (source, synset)
LEFT JOIN repeated USING (source, synset)
LEFT JOIN worded USING (source, synset)
LEFT JOIN aligned.pwn30 ON pwn30.concept = coalesce(s.ili, inferred.ili)
WHERE external IS NOT TRUE OR coalesce(s.ili, s.concept, inferred.ili) IS NOT NULL
