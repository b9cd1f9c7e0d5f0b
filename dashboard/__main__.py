"""Streamlit's own command, kept off the network."""

from streamlit import net_util
from streamlit.web.cli import main

from valgraph.support.garbage import collect_less


def forbid_look_ups() -> None:
    """To judge a request from another origin, Streamlit asks an outside service for our address.

    It has no setting against that. Should it rename these functions, the dashboard must not start.
    """
    for name in ("get_external_ip", "get_internal_ip"):
        if not hasattr(net_util, name):
            raise SystemExit(
                f"this Streamlit has no net_util.{name}, so valgraph cannot keep it off the "
                "network; upgrade valgraph, or install an older Streamlit"
            )
        setattr(net_util, name, lambda: None)


if __name__ == "__main__":
    forbid_look_ups()
    collect_less()
    main(prog_name="streamlit")
