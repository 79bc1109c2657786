-- Forget the ancestors of the moved concepts.
DELETE FROM aligned.ancestors WHERE concept IN (FROM moved)
