"""Tables computed from the stored ones, rebuilt when their SQL or inputs change."""
