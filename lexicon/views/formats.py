"""The formats in which a lexicon can be exported."""

from typing import Literal

Format = Literal["jsonl", "tsv", "csv", "parquet", "text", "walenty", "tei", "graphml", "html"]

# The ending of a file in each format. HTML is a folder of pages, so as one file it is an archive.
SUFFIXES: dict[Format, str] = {
    "jsonl": ".jsonl",
    "tsv": ".tsv",
    "csv": ".csv",
    "parquet": ".parquet",
    "text": ".txt",
    "walenty": ".walenty.txt",
    "tei": ".tei.xml",
    "graphml": ".graphml",
    "html": ".zip",
}
TABLE_FORMATS = "tsv", "csv", "parquet"
