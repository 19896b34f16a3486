"""Run by storage.schema, which passes in a connection that is inside a transaction."""

from alembic import context

from storage.models import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
