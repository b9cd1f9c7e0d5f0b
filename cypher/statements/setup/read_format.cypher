// Which format is the stored lexicon in, and from which is it being migrated?
// No row means that the database has no lexicon.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
RETURN lexicon.format AS format, lexicon.migrating_from AS migrating_from
