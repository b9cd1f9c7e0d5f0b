"""The pages. Streamlit would take over a folder named `pages`."""
