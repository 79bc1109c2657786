"""The default method: a log-linear model over every kind of evidence that the database holds."""
