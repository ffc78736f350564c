"""The steps behind the commands. Each commits its work docset by docset."""
