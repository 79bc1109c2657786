-- The concepts of the synsets that a lexicon links to without having them, which an export must name.
INSERT INTO aligned.external_synsets SELECT lexicon, id, pos, concept FROM own_synsets WHERE external
