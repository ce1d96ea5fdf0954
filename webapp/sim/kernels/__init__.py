"""The loops that play the rounds. They know the order of a round, and look everything else up."""
