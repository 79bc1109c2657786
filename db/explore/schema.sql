-- The columns of the views, and of the tables that the user added.
SELECT table_name AS view, column_name AS "column", data_type AS type, c.comment, v.comment AS view_comment
FROM duckdb_columns() c
LEFT JOIN duckdb_views() v ON (v.database_name, v.schema_name, v.view_name) = (c.database_name, c.schema_name, table_name)
WHERE c.database_name = 'lexdb' AND c.schema_name = 'main' AND NOT c.internal
ORDER BY view, column_index
