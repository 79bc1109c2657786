"""Score methods and key files against gold."""
