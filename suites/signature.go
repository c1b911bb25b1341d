package suites

func signatureChecks() []check { return nil }
