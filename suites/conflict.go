package suites

func conflictChecks() []check { return nil }
