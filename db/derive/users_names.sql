-- The tables and views in `main` that are the user's, and keep their names even if a new view of ours has one.
-- Each of ours reads lexdb's own schemas.
SELECT table_name FROM duckdb_tables() WHERE database_name = current_database() AND schema_name = 'main'
UNION ALL
SELECT view_name FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
  AND NOT regexp_matches(sql, '\b(aligned|analysed|stored)"?\.')
