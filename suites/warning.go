package suites

func warningChecks() []check { return nil }
