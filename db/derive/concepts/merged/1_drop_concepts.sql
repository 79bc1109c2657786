-- Forget the touched concepts.
DELETE FROM aligned.concepts WHERE concept IN (SELECT concept FROM touched)
