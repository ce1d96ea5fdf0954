"""What the activities at a table become for someone with no class and no teacher."""
