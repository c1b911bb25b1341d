format: 1
url: https://staging.example.com/webhook
secret: ${API_SECRET}
agent-code: LUCKY01
agent-id: 207
environment: PRODUCTION
window: 2m
amounts: {places: 6, min: "1", max: 50000}
timeout: 3s
wait-ready: 20s
header:
  X-Gateway-Key: key=${GATEWAY_KEY}
rate: 9.5
connections: 4
yes: true
deadline: 30s
settle: 500ms
api-listen: 127.0.0.1:9090
receiver-log: logs/app.log
restart-cmd: test -f format1.yaml
outage-cmd: exit 4
recover-cmd: exit 5
only: [signature, "duplicate.*"]
skip: duplicate.concurrent
require: [effects, logs]
strict: true
waivers:
  - check: nonce.reused
    reason: Agreed with the platform.
    expires: 2030-01-31
out: reports
seed: 7
duration: 1m
probe:
  database: ${PROBE_DSN}
  scale: 6
  create-user:
    - sql: INSERT INTO users (name, available) VALUES (:agentUserId, :balanceMinor) RETURNING id AS uid
  create-order:
    - post: https://staging.example.com/admin/transfers
      json: {user_id: "{uid}", direction: "{direction}", amount: "{amount}"}
      save: {orderNo: data.order_no}
  read-user:
    - sql: SELECT available AS balance FROM users WHERE id = :uid
  read-order:
    - run: [php, artisan, "order:show", "{orderNo}"]
      save: {status: status}
  statuses: {PROCESSING: [0, 10], SUCCESS: 20, FAILED: 30}
