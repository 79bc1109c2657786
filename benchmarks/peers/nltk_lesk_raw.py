"""NLTK's tokeniser, tagger, lemmatiser and Lesk, to JSON Lines: `python nltk_lesk_raw.py FILE`."""

import json
import sys
from pathlib import Path

from nltk import sent_tokenize, word_tokenize
from nltk.corpus import wordnet
from nltk.stem import WordNetLemmatizer
from nltk.tag import PerceptronTagger
from nltk.wsd import lesk

POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
tagger, lemmatiser = PerceptronTagger(), WordNetLemmatizer()

for sentence in sent_tokenize(Path(sys.argv[1]).read_text(encoding="utf-8")):
    words = word_tokenize(sentence, preserve_line=True)
    tokens = []
    for word, tag in tagger.tag(words):
        token = {"text": word, "tag": tag}
        if pos := POS.get(tag[:2]):
            token["lemma"] = lemma = lemmatiser.lemmatize(word.lower(), pos)
            if synset := lesk(words, lemma, synsets=wordnet.synsets(lemma, pos)):
                token["synset"] = synset.name()
        tokens.append(token)
    print(json.dumps({"text": sentence, "tokens": tokens}))
