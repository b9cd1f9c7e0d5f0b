"""Which lemmas are verbs, and which of them are partners, such as *kupić* and *kupować*."""
