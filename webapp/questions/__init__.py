"""Questions: what is asked, how an answer is marked, and which misconception a wrong one shows."""
