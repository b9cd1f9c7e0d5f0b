"""Streamlit pages over `Lexicon`."""
