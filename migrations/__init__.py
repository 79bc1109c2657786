"""Alembic migrations of the stored tables."""
