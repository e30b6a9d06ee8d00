"""Sending the log to an OpenTelemetry collector."""
