"""The one-shoe challenge: play one shoe to the cut card, and get a scorecard."""
