-- The ancestors of the concepts that stand in for the others: a fifth of all, so joins to them are quick.
CREATE TABLE memory.trunk AS
SELECT concept AS via, ancestor, depth FROM ancestors WHERE concept IN (SELECT via FROM memory.taxonomy)
