"""The worklog: what agents did, written into the vault from what the hooks recorded."""
