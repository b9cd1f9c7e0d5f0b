// Wait for other writing jobs, and keep them out for as long as this transaction is open.
MERGE (lock:Valgraph {uid: 'lock'})
SET lock:Lock, lock.held = true
