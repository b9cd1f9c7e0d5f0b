// Make sure that entries have something to link to. A source that is not stored gets no label.
UNWIND $sources AS row
MERGE (:Valgraph {uid: row[0]})
