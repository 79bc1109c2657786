"""NLTK's Lesk on Raganato XML, to a key file: `python nltk_lesk_analysed.py DATA.xml`."""

import sys
from xml.etree import ElementTree

from nltk.corpus import wordnet
from nltk.wsd import lesk

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
lines = []
for _, sentence in ElementTree.iterparse(sys.argv[1]):
    if sentence.tag != "sentence":
        continue
    context = [word.text for word in sentence]
    for word in sentence.iter("instance"):
        lemma = word.get("lemma")
        # Given the part of speech itself, lesk would drop satellite adjectives.
        if synset := lesk(context, lemma, synsets=wordnet.synsets(lemma, POS[word.get("pos")])):
            senses = [sense for sense in synset.lemmas() if sense.name().lower() == lemma] or synset.lemmas()
            lines.append(f"{word.get('id')} {senses[0].key()}")
    sentence.clear()
print("\n".join(lines))
