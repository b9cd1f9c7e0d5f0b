"""The formats in which a lexicon can be exported."""

from typing import Literal

Format = Literal["jsonl", "tsv", "csv", "parquet", "text", "walenty", "tei", "graphml", "html"]

# How a download is named. HTML is a folder of pages.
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
