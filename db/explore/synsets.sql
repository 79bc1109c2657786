-- The synsets of each concept in all wordnets.
SELECT concept, lexicon, synset, pos, pwn30 FROM aligned.synsets WHERE concept {is_asked}
