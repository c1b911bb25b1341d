package suites

func bodyChecks() []check { return nil }
