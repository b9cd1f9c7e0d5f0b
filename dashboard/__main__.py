"""Streamlit's own command, kept off the network."""

from streamlit import net_util
from streamlit.web.cli import main

if __name__ == "__main__":
    # To judge a request from another origin it would ask an outside service for our address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    main(prog_name="streamlit")
