-- The steps of planning that lexdb's own statements gain nothing from. Planning is most of a small call's time.
-- Users' SQL runs on other connections, with every step.
SELECT string_agg(name, ',')
FROM duckdb_optimizers()
WHERE name NOT IN (
    'build_side_probe_side', 'column_lifetime', 'cte_inlining', 'deliminator', 'filter_pushdown', 'in_clause',
    'join_filter_pushdown', 'join_order', 'top_n', 'unused_columns'
)
