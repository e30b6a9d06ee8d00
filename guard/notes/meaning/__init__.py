"""Search by meaning, with an embedding model that runs on this machine."""
