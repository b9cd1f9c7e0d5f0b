"""Copies of a small graph, which take a tenth of the time of the load that made it."""

from datetime import UTC

from neo4j.time import DateTime


def snapshot(cypher):
    """All nodes as labels and properties, and all links, whose ends are places among the nodes."""
    nodes = cypher("MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, n{.*} AS own")
    places = {node["id"]: place for place, node in enumerate(nodes)}
    links = cypher(
        "MATCH (a)-[link]->(b)"
        " RETURN elementId(a) AS a, type(link) AS name, elementId(b) AS b, link{.*} AS own"
    )
    return {
        "nodes": [(node["labels"], _as_stored(node["own"])) for node in nodes],
        "links": [(places[x["a"]], x["name"], places[x["b"]], x["own"]) for x in links],
    }


def _as_stored(properties):
    """The driver gives a time in UTC a zone's name, which it did not have in the database."""
    return {
        name: value.to_native().astimezone(UTC) if isinstance(value, DateTime) else value
        for name, value in properties.items()
    }


def put_back(graph, cypher):
    """Add a snapshot's nodes and links to the database."""
    cypher(
        "UNWIND $nodes AS row CREATE (n) SET n:$(row[0]), n = row[1]"
        " WITH collect(n) AS made UNWIND $links AS row"
        " WITH row, made[row[0]] AS a, made[row[2]] AS b"
        " CREATE (a)-[link:$(row[1])]->(b) SET link = row[3]",
        nodes=graph["nodes"],
        links=graph["links"],
    )
