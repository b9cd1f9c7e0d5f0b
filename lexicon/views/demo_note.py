"""The sentences with which the terminal and the dashboard introduce the demo."""

SAMPLE = (
    "This is the demo: a small sample of the verbs of 50 Polish novels. "
    "Its few sentences are model-written."
)
WITH_SENTENCES = "Most of them are of these verbs:"
REAL_CORPUS = (
    "A real corpus takes its place: “valgraph load FOLDER --lang pl” for your own, or "
    "“valgraph load ud:Polish-PDB --lang pl” to download a treebank."
)
