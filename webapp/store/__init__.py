"""Storage. Every line of SQL lives here."""
