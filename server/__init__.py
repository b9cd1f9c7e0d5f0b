"""The local Neo4j: fetch, verify, start and stop."""
