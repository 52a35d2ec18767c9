"""The screens that only the owner sees."""
