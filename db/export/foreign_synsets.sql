-- The synsets that $lexicon can name but does not define: those of its bases and of the rest of its WN-LMF file,
-- and those that VisDic names by an English offset.
WITH RECURSIVE
own AS (FROM stored.sources WHERE source = $lexicon),
visible AS (
    SELECT source FROM stored.sources SEMI JOIN own USING (format, checksum) WHERE format = 'wn-lmf'
    UNION
    SELECT extends FROM visible JOIN stored.sources USING (source) WHERE extends IS NOT NULL
)
SELECT synset, lexicon, pos, concept FROM aligned.synsets WHERE lexicon IN (FROM visible) AND lexicon <> $lexicon
UNION ALL
SELECT id, lexicon, pos, concept FROM aligned.external_synsets WHERE lexicon = $lexicon
