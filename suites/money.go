package suites

func moneyChecks() []check { return nil }
