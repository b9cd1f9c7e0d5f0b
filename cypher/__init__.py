"""Every query, as a `.cypher` file, and the thin store that runs them.

`statements/` has those that valgraph itself sends, and `named/` those for `valgraph query NAME`.
The few that depend on the graph's shape, which `graph.py` declares, are made in `generated.py`.
"""
