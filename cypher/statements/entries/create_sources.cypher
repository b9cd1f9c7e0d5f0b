// Make a node for each source that entries link to. If the source is not stored, its node lacks the
// label Source.
UNWIND $sources AS row
MERGE (:Valgraph {uid: row[0]})
