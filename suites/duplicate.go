package suites

func duplicateChecks() []check { return nil }
