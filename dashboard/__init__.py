"""The dashboard: Streamlit pages that show and change the lexicon through `Lexicon`."""
