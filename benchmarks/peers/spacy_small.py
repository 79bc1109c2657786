"""spaCy's en_core_web_sm, which gives no senses, to JSON Lines: `python spacy_small.py FILE`."""

import json
import sys
from pathlib import Path

import spacy

nlp = spacy.load("en_core_web_sm")
for doc in nlp.pipe(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()):
    tokens = [{"text": token.text, "lemma": token.lemma_, "upos": token.pos_} for token in doc]
    print(json.dumps({"text": doc.text, "tokens": tokens}))
