"""The formats of other dictionaries: TEI Lex-0 and Walenty."""
