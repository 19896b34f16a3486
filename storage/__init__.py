"""Everything that is kept, on SQLite or PostgreSQL: one module of queries for each kind of thing."""
