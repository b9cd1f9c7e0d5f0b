// Which transaction of another job holds the lock?
SHOW TRANSACTIONS YIELD transactionId, database, metaData, status
WHERE database = $database AND metaData.valgraph_lock <> $job AND status = 'Running'
RETURN transactionId
