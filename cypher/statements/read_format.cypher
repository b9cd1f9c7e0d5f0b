// Which format is the stored lexicon in? No row means that there is none yet.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
RETURN lexicon.format AS format
