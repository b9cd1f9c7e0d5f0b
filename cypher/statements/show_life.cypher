// Show the jobs that wait that the holder of the lock is alive. It changes no data.
CALL tx.setMetaData({valgraph_alive: datetime.realtime().epochMillis})
