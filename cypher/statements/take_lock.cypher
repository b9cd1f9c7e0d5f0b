// Wait for other writing jobs, and keep them out for as long as this transaction is open.
MATCH (lock:Valgraph {uid: 'lock'})
SET lock.held = true
