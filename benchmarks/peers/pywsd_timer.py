"""For each JSON array of sentences on standard input, print the seconds that pywsd takes for each."""

import json
import sys
import time

from pywsd import disambiguate

for line in sys.stdin:
    seconds = []
    for sentence in json.loads(line):
        start = time.perf_counter()
        disambiguate(sentence)
        seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds), flush=True)
