// Free the lock of a job that has fallen silent.
TERMINATE TRANSACTIONS $holder
