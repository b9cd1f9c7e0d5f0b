// Which functions have plug-ins added to the server?
SHOW USER DEFINED FUNCTIONS YIELD name
