"""PostgreSQL, which several servers can share. It is imported only when asked for, as psycopg is an extra."""
