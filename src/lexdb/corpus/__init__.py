"""The formats that tagging reads and writes."""
