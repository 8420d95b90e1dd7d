"""Run by Alembic, on the connection that `greffier.store.upgrade` hands it."""

from alembic import context

from greffier.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    render_as_batch=True,
)
context.run_migrations()
