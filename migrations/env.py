"""Run the migrations on the connection that `lexdb.store.migrating` hands over."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table_schema="meta")
with context.begin_transaction():
    context.run_migrations()
