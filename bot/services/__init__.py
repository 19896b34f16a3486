"""The use cases. Each checks rights, calls the rules and makes at most one transaction."""
