"""The drills: short questions on one skill, which come back until they are learnt."""
