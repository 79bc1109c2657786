"""The database file: read it, replace it atomically, migrate it, and run the SQL in db/."""
