"""What a class did, for its teacher."""
