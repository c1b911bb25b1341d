package suites

func payloadChecks() []check { return nil }
