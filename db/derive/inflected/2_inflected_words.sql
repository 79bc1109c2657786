-- The words that are also forms of others, as saw is of see, with those others, commonest first. With this, to look
-- up a word as its wordnet spells it takes no lemmatiser.
CREATE TABLE inflected_words AS FROM other_lemmas ORDER BY form, place
