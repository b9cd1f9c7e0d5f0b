// Note the format, and from which one a migration is under way. Older releases then keep out.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
SET lexicon.format = $format, lexicon.migrating_from = $migrating_from
