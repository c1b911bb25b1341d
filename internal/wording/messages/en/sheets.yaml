# The headers of the sheets. A sheet reads back by them, so each must differ from the others in more than blanks and marks.
column.agentuserid: agentUserId
column.platformuserid: platformUserId
column.orderno: orderNo
column.direction: direction
column.amount: amount
column.reverseorderno: reverseOrderNo
column.transfermode: transferMode
column.currency: currency
column.environment: environment
column.balanceneeded: balanceNeeded
column.openingbalance: openingBalance
column.openingheld: openingHeld
column.openingwarnings: openingWarnings
column.keptfor: keptFor
column.note: note
column.instructions: instructions
column.balance: balance
column.held: held
column.warnings: warnings
column.state: state
sheet-make-orders: "Make each row's transfer for a test user, stored as if the platform had answered PROCESSING. It must not reach the real platform."
sheet-fill-ids: "Fill in your ids. Give each row a user of its own, if you can."
sheet-openings: "Write down each user's spendable balance and held amount from before its orders were made. Leave the held amount empty if you keep none."
sheet-opening-warnings: "Write down how many liquidation warnings you have acted on for each user so far, which is 0 for a new user. Leave that empty if you cannot count them."
sheet-hands-off: "Let nothing else touch these users until the test is over."
sheet-needs-reversal: "needs a pending reverse order too"
sheet-make-users: "First make each user, with the balance that it needs. You may replace the ids with your own; rows that share a user must still do so."
sheet-reversals: "Where a row has a reverse order, make that too, and leave it pending. If you have no reverse orders, empty those cells."
sheet-all-out: "Store an ALL_OUT transfer as you always do. Its amount is the one that the platform will report."
sheet-cannot: "Delete a row whose order you cannot make. Change no amount, and nothing in the column that says what a user is kept for."
sheet-wait: "Wait until your queues are empty. Then copy each figure from your database, and change nothing there."
sheet-states: "For each order, write its state: PROCESSING, SUCCESS, FAILED, REVERSED or DEAD. If your code for it can mean two of these, write both, as in SUCCESS/REVERSED."
sheet-balances: "For each user, write the spendable balance and the held amount, with every decimal place. One of the user's rows is enough."
sheet-warnings: "For each user, write how many liquidation warnings you have acted on in all."
sheet-unknown: "If you have no such order for that user, leave its state empty. Leave the held amount empty if you keep none."
confirm-no-opening: "the user %s had no opening balance in the fixtures, or another run has spent one of its orders"
confirm-no-user: "the sheet has no row for the user %s"
confirm-no-balance: "row %d of the sheet has no balance for the user %s"
confirm-cut: "the figure on row %d of the sheet lacks its last digits, as if a spreadsheet had cut it; copy it from the database again, with USDT after it so that it stays text"
confirm-no-held: "row %d of the sheet has no held amount for the user %s; write 0 if nothing is held"
confirm-no-order: "the sheet has no row for order %s"
confirm-no-state: "row %d of the sheet has no state for order %s; if the partner has no such order, its row in the fixtures was mistyped"
confirm-no-warnings: "row %d of the sheet has no count of warnings for the user %s; write 0 if there is none"
sheet-counts-no-warnings: "the fixtures have no opening count of warnings, so the partner cannot confirm how many it acted on"
