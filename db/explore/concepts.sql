-- What is said of each concept, whatever the wordnet.
SELECT concept, definition, supersense FROM aligned.concepts WHERE concept {is_asked}
