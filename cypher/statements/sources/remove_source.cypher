// Withdraw a source. Its table is then nobody's, and is deleted with other such tables.
MATCH (source:Valgraph {uid: 'source:' + $name})
DETACH DELETE source
