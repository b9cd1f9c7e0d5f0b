"""Hajnicz's aggregation: from simple frames to compound frames."""
