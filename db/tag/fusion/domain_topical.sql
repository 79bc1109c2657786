-- The domain stands in for no document.
DELETE FROM topical
