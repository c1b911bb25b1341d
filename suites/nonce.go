package suites

func nonceChecks() []check { return nil }
