"""The stage that puts right a parser's commonest mistakes, before any schema is counted."""
