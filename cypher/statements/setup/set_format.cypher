// Record the format, and the one that a migration under way started from.
// Older releases then refuse to open the lexicon.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
SET lexicon.format = $format, lexicon.migrating_from = $migrating_from
