package reports

import "slices"

// Rule is one duty of a receiver. Every check traces to at least one.
type Rule struct {
	ID string
	// Text completes "The receiver ...".
	Text string
	// Depth is what a run needs to see the whole rule.
	Depth Depth
	// Review is the part that cannot be seen from outside, as a point for code review.
	Review string
}

var rules = []Rule{
	{ID: "R1", Depth: Responses, Text: "checks the signature against the exact bytes received, before parsing or acting on them"},
	{ID: "R2", Depth: Responses, Text: "takes the same time to compare a signature however much of it is right",
		Review: "Signatures are compared with a constant-time function, such as hash_equals, MessageDigest.isEqual or crypto.timingSafeEqual."},
	{ID: "R3", Depth: Responses, Text: "turns away a request whose timestamp is too far from the present"},
	{ID: "R4", Depth: Responses, Text: "turns away a nonce that was used before"},
	{ID: "R5", Depth: Effects, Text: "is left unchanged by a refused request, so the genuine one can still follow"},
	{ID: "R6", Depth: Responses, Text: "acknowledges every genuine event with 2xx once it is applied or safely queued, failed transfers included"},
	{ID: "R7", Depth: Recovery, Text: "never acknowledges an event that it could still lose"},
	{ID: "R8", Depth: Effects, Text: "acknowledges a repeated event without applying it again"},
	{ID: "R9", Depth: Effects, Text: "lets the first body stand when a different one reuses its key, and refuses the second",
		Review: "A conflicting body is recorded where someone will see it."},
	{ID: "R10", Depth: Effects, Text: "ends in the same state whatever order events arrive in, and settles nothing twice"},
	{ID: "R11", Depth: Recovery, Text: "commits its record of an event together with the money, or with a durable job",
		Review: "The record holds the key, the order number, a hash of the payload, the processing state, the final state and the time."},
	{ID: "R12", Depth: Effects, Text: "moves money only when partner, environment, order, user, state and amount match its own books"},
	{ID: "R13", Depth: Effects, Text: "credits nothing for an unknown, FAILED or DEAD event, and does not treat DEAD as failed"},
	{ID: "R14", Depth: Effects, Text: "loses no digit of an id or an amount"},
	{ID: "R15", Depth: Effects, Text: "acts once on each warning id, whichever of the two event names it has"},
	{ID: "R16", Depth: Responses, Text: "replies before the platform stops waiting"},
	{ID: "R17", Depth: Logs, Text: "leaves a log that traces each event, and holds neither the secret nor a whole signature",
		Review: "Raw bodies and unknown events are kept, and each log entry gives the result and the time."},
	{ID: "R18", Depth: Transfers, Text: "never gives two transfers the same agentOrderNo"},
	{ID: "R19", Depth: Transfers, Text: "stays with the same order number after a timeout, until the order is known to have failed or not to exist"},
	{ID: "R20", Depth: Transfers, Text: "waits while an order is PROCESSING, and books it once, whether reply, query or webhook brings the result"},
	{ID: "R21", Depth: Transfers, Text: "gives every API call a new nonce, timestamp and signature, and the environment of its order"},
}

// Rules lists R1 to R21.
func Rules() []Rule { return slices.Clone(rules) }

// Needs says what a run must be given to reach the depth.
func (d Depth) Needs() string {
	return map[Depth]string{
		Responses: "a receiver that accepts a genuine delivery",
		Effects:   "a probe: --probe URL, or a mapping in hookcert.yaml",
		Logs:      "--receiver-log FILE or --receiver-log-cmd CMD",
		Recovery:  "a probe, and --restart-cmd, --outage-cmd with --recover-cmd, or the probe's break-user",
		Transfers: "a probe with start-transfer, and --api-listen ADDR",
	}[d]
}

func (d Depth) shows() string {
	return map[Depth]string{
		Responses: "status codes",
		Effects:   "balances and order states",
		Logs:      "the log, searched for leaks",
		Recovery:  "crashes and outages",
		Transfers: "calls to the Agent API",
	}[d]
}

// rulesOf returns a check's rules. One that this release does not know has only its id.
func rulesOf(c Check) []Rule {
	found := make([]Rule, len(c.Rules))
	for i, id := range c.Rules {
		found[i].ID = id
		if at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id }); at >= 0 {
			found[i] = rules[at]
		}
	}
	return found
}

// ruleState is what a run showed about one rule.
type ruleState struct {
	Rule
	Tally tally
	// State is a Status, or "partly", "unchecked" or "review".
	State string
}

// Label puts the state in words.
func (s ruleState) Label() string {
	return map[string]string{
		"pass": "passed", "fail": "failed", "warn": "warning", "waived": "waived", "inconclusive": "inconclusive",
		"partly": "partly checked", "unchecked": "not checked", "review": "code review",
	}[s.State]
}

// RuleStates calls a rule passed only when all its checks ran, at the depth that it needs, and passed.
func (v *view) RuleStates() []ruleState {
	tallies := map[string]*tally{}
	states := make([]ruleState, len(rules))
	for i, rule := range rules {
		states[i].Rule = rule
		tallies[rule.ID] = &states[i].Tally
	}
	for _, c := range v.Checks {
		for _, id := range c.Rules {
			if t := tallies[id]; t != nil {
				t.add(c.Status)
			}
		}
	}
	for i := range states {
		s := &states[i]
		switch t := s.Tally; {
		case t.Fail > 0 || t.Warn > 0 && v.Settings.Strict:
			s.State = string(Fail)
		case t.Inconclusive > 0:
			s.State = string(Inconclusive)
		case t.Waived > 0:
			s.State = string(Waived)
		case t.Warn > 0:
			s.State = string(Warn)
		case s.ID == "R2":
			s.State = "review"
		case t.Pass == 0:
			s.State = "unchecked"
		case t.Skipped > 0 || v.filtered() || v.Stopped != "" || !slices.Contains(v.Depths, s.Depth):
			s.State = "partly"
		default:
			s.State = string(Pass)
		}
	}
	return states
}
