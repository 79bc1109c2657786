"""The SQL: a file per statement, each opening with what it computes."""
