package sending

import "time"

// MaxAttempts is how often the platform tries one notification.
const MaxAttempts = 8

// Connections is how many requests a run has in flight by default.
const Connections = 8

// Backoff is the wait after the given attempt, counted from 1. It doubles each time,
// and the waits between all attempts add up to span.
func Backoff(attempt int, span time.Duration) time.Duration {
	return span / (1<<(MaxAttempts-1) - 1) << (attempt - 1)
}

// MaxReply is how many bytes of a reply's headers, and again of its body, are read.
const MaxReply = 64 << 10
