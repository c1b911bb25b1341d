package suites

func timestampChecks() []check { return nil }
