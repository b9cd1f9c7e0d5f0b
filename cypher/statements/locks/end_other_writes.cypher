// Stop the writes of jobs that have lost the lock. No row means that none is left.
SHOW TRANSACTIONS YIELD transactionId AS write, database, metaData, status
WHERE database = $database AND metaData.valgraph_job <> $job AND NOT status STARTS WITH 'Terminated'
TERMINATE TRANSACTIONS write YIELD message
RETURN message
