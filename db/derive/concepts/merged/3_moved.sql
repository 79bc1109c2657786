-- The concepts whose ancestors may have changed: those with a changed upward link, and all below them.
CREATE TABLE moved AS
SELECT concept FROM touched WHERE moved
UNION
SELECT concept FROM aligned.ancestors WHERE ancestor IN (SELECT concept FROM touched WHERE moved)
