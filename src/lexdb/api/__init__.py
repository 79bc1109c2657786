"""The public Python API. The command line and the server call nothing else."""
