"""The dashboard's pages. The folder is not named `pages`, since Streamlit would take that over."""
