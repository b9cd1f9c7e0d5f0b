"""Files in: readers, language rules, noun categories and the data that ships with valgraph."""
