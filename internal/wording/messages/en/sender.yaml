receiver-silent: "the receiver stopped answering during the run, and stayed so for %s: %s. Look at its log, start it again and rerun"
backlog: "The receiver takes requests in turn, so a race left a backlog, and the run waited for it. More workers would keep a burst of events within the timeout."
slowed-by-limit: "A rate limit turned deliveries away, so the run slowed down. Pass --rate to start below it."
slowed-by-errors: "Many deliveries got 502, 503 or 504, so the run slowed down. No reply said why."
