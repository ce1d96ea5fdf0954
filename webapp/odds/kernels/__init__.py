"""The compiled loops, and the tables built into them. A rank here is a card's value less one."""
