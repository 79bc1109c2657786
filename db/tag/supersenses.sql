-- Each concept's lexicographer file. The engine keeps them in memory.
SELECT concept, supersense FROM concepts WHERE supersense IS NOT NULL
