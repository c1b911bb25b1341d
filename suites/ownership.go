package suites

func ownershipChecks() []check { return nil }
