"""All the SQL. Each function takes a connection first, and is run whole by `Database.read` or `write`."""
