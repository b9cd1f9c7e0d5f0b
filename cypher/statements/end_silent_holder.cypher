// Free the lock if its holder has given no sign of life for some $seconds.
SHOW TRANSACTIONS YIELD transactionId AS holder, database, metaData
WHERE database = $database AND metaData.valgraph_alive < timestamp() - 1000 * $seconds
TERMINATE TRANSACTIONS holder YIELD message
RETURN message
