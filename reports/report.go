// Package reports holds the result of a hookcert run, as it is stored in report.json.
package reports

import (
	"encoding/json"
	"time"

	"github.com/hookcert/hookcert/internal/wording"
)

// Format is the version of report.json that this release writes.
const Format = 1

// Verdict is the outcome of a whole run.
type Verdict string

// The verdicts.
const (
	VerdictPass         Verdict = "pass"
	VerdictFail         Verdict = "fail"
	VerdictInconclusive Verdict = "inconclusive"
)

// Status is the outcome of one check.
type Status string

// The statuses. Warn is a failed Should.
const (
	Pass         Status = "pass"
	Fail         Status = "fail"
	Warn         Status = "warn"
	Waived       Status = "waived"
	Skipped      Status = "skipped"
	Inconclusive Status = "inconclusive"
)

// Level says whether failing a check fails the run.
type Level string

// The levels.
const (
	Must   Level = "must"
	Should Level = "should"
)

// Depth is one way of seeing into a receiver.
type Depth string

// The depths.
const (
	Responses Depth = "responses"
	Effects   Depth = "effects"
	Logs      Depth = "logs"
	Recovery  Depth = "recovery"
	Transfers Depth = "transfers"
)

// Depths lists every depth in the order that reports show them.
func Depths() []Depth { return []Depth{Responses, Effects, Logs, Recovery, Transfers} }

// Kind names the command that made a report.
type Kind string

// The kinds of run.
const (
	KindCertify Kind = "certify"
	KindFuzz    Kind = "fuzz"
	KindReplay  Kind = "replay"
	KindLoad    Kind = "load"
)

// Report is everything that one run saw. It is stored as report.json.
type Report struct {
	Format  int     `json:"format"`
	Kind    Kind    `json:"kind"`
	Verdict Verdict `json:"verdict"`
	// Stopped says why the run could not be judged to its end, and what to try.
	Stopped  string    `json:"stopped,omitempty"`
	Depths   []Depth   `json:"depths"`
	Seed     int64     `json:"seed"`
	Version  string    `json:"version"`
	Target   string    `json:"target"`
	Partner  Partner   `json:"partner"`
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished"`
	Settings Settings  `json:"settings"`
	// Notes are what the run learned about the receiver, such as its clock or a rate limit.
	Notes []string `json:"notes,omitempty"`
	// Findings explain the failures by the fewest causes. The first is the one to fix first.
	Findings []Cause    `json:"findings"`
	Checks   []Check    `json:"checks"`
	Created  *Created   `json:"created,omitempty"`
	Expected []Expected `json:"expected,omitempty"`
	// Confirmation is what hookcert confirm needs to judge a blind run. While it is set,
	// only report.json shows the answers.
	Confirmation json.RawMessage `json:"confirmation,omitempty"`
	Fuzz         *Fuzz           `json:"fuzz,omitempty"`
	Load         *Load           `json:"load,omitempty"`
	// BuiltIn means that the receiver was hookcert's own reference partner.
	BuiltIn bool `json:"builtIn,omitempty"`
	// MoneySeenBy says who read the balances. It is empty if nobody did.
	MoneySeenBy Witness `json:"moneySeenBy,omitempty"`
	// Tried is nil in a report from before it was recorded.
	Tried *Tried `json:"tried,omitempty"`
	// Messages holds the code and the arguments behind each English text of the report.
	Messages wording.Index `json:"messages,omitempty"`
	// Language is what the writers speak. report.json is the same in every language.
	Language Language `json:"-"`
}

// Language is one that reports can be written in. The zero value is English.
type Language = wording.Language

// The languages.
const (
	English    = wording.English
	Chinese    = wording.Chinese
	Vietnamese = wording.Vietnamese
)

// Witness is whoever read the balances of a run.
type Witness string

// The witnesses.
const (
	SeenByProbe   Witness = "probe"
	SeenByRelay   Witness = "relay"
	SeenByPartner Witness = "partner"
)

// Partner is the identity that events were addressed to.
type Partner struct {
	Code        string `json:"code"`
	ID          int64  `json:"id"`
	Environment string `json:"environment"`
}

// Settings are the settings that affect a verdict.
type Settings struct {
	WindowMs    int64   `json:"windowMs"`
	TimeoutMs   int64   `json:"timeoutMs"`
	DeadlineMs  int64   `json:"deadlineMs"`
	SettleMs    int64   `json:"settleMs"`
	Rate        float64 `json:"rate"`
	Connections int     `json:"connections"`
	Amounts     Amounts `json:"amounts"`
	// Probe is "native", "mapping", "fixtures" or "fixtures and mapping"; empty with only a URL.
	Probe   string   `json:"probe,omitempty"`
	Only    []string `json:"only,omitempty"`
	Skip    []string `json:"skip,omitempty"`
	Require []Depth  `json:"require,omitempty"`
	Strict  bool     `json:"strict"`
	Profile string   `json:"profile,omitempty"`
	// NoncePolicy is "replay" if reused nonces were not judged, and otherwise empty.
	NoncePolicy string `json:"noncePolicy,omitempty"`
	LingerMs    int64  `json:"lingerMs,omitempty"`
	// Instances are the webhook URLs of the receiver's other copies.
	Instances []string `json:"instances,omitempty"`
}

// Amounts are the limits that every amount in the run kept to.
type Amounts struct {
	Places int32  `json:"places"`
	Min    string `json:"min"`
	Max    string `json:"max"`
}

// Check is one check, fuzz finding or audit, with its outcome.
type Check struct {
	// ID is "area.words".
	ID      string   `json:"id"`
	Rules   []string `json:"rules"`
	Level   Level    `json:"level"`
	Status  Status   `json:"status"`
	Message string   `json:"message"`
	// Depth is the least depth at which the check runs.
	Depth Depth `json:"depth"`
	// Title completes "The receiver ...".
	Title    string  `json:"title"`
	Sends    string  `json:"sends,omitempty"`
	Expects  string  `json:"expects,omitempty"`
	Fix      string  `json:"fix,omitempty"`
	Rerun    string  `json:"rerun,omitempty"`
	TookMs   int64   `json:"tookMs"`
	Waiver   *Waiver `json:"waiver,omitempty"`
	Evidence []Step  `json:"evidence,omitempty"`
	// Symptom is the code of what went wrong, or of why the check was not judged.
	Symptom string `json:"symptom,omitempty"`
	// SawMoney means that the check read a balance and judged it.
	SawMoney bool `json:"sawMoney,omitempty"`
	// Own marks a check that the user wrote. It never counts toward Certified.
	Own bool `json:"own,omitempty"`
	// Wording stands for the id in the codes of the texts, where checks with different ids share them.
	Wording string `json:"wording,omitempty"`
}

// Waiver excuses one check. The check still runs.
type Waiver struct {
	Check  string `json:"check"`
	Reason string `json:"reason"`
	// Expires is the last day on which the waiver holds, as 2006-01-02; empty means never.
	Expires string `json:"expires,omitempty"`
}

// StepKind says what a step of evidence is.
type StepKind string

// The kinds of step.
const (
	StepDelivery StepKind = "delivery"
	StepReading  StepKind = "reading"
	StepAPICall  StepKind = "api-call"
	StepFault    StepKind = "fault"
	StepNote     StepKind = "note"
)

// Step is one line of a check's timeline.
type Step struct {
	// AtMs counts from the start of the run.
	AtMs int64    `json:"atMs"`
	Kind StepKind `json:"kind"`
	// Text says what was sent, read or done.
	Text string `json:"text"`
	// Body is the start of the request's body.
	Body string `json:"body,omitempty"`
	// Answer is the status and the start of the reply, or why there was none.
	Answer string `json:"answer,omitempty"`
	TookMs int64  `json:"tookMs,omitempty"`
	// Expected and Actual describe a reading.
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	// Wrong marks the steps that made the check fail.
	Wrong bool `json:"wrong,omitempty"`
}

// Created lists what a run left in the partner's system.
type Created struct {
	// Prefix starts every name that hookcert chose.
	Prefix     string `json:"prefix"`
	UserCount  int    `json:"userCount"`
	OrderCount int    `json:"orderCount"`
	Retired    int    `json:"retired"`
	// Users and Orders are cut short in very long runs; the counts are not.
	Users  []string `json:"users"`
	Orders []string `json:"orders"`
	// Pending names the orders that the run could not bring to a final state.
	Pending []string `json:"pending,omitempty"`
}

// Expected is what a partner should see for one user after a fixtures run.
type Expected struct {
	User string `json:"user"`
	// Change is the signed change of the spendable balance from before the orders below existed.
	Change string          `json:"change"`
	Orders []ExpectedOrder `json:"orders"`
}

// ExpectedOrder is the state that a spent order should be in.
type ExpectedOrder struct {
	OrderNo   string `json:"orderNo"`
	Direction string `json:"direction"`
	Amount    string `json:"amount"`
	// Status and Change hold alternatives, joined by " or ", where several outcomes are right.
	Status string `json:"status"`
	Change string `json:"change"`
	Check  string `json:"check"`
}

// Fuzz sums up a fuzz run. Each finding is a Check whose evidence tells its story.
type Fuzz struct {
	Histories  int       `json:"histories"`
	Deliveries int       `json:"deliveries"`
	Findings   []Finding `json:"findings,omitempty"`
}

// Finding is one cause of failure that the fuzzer found.
type Finding struct {
	// Check is the id of the Check that tells the story.
	Check string `json:"check"`
	// Case is the saved file, relative to the report.
	Case       string `json:"case,omitempty"`
	Steps      int    `json:"steps"`
	Seen       int    `json:"seen"`
	FoundAtMs  int64  `json:"foundAtMs"`
	Reproduced int    `json:"reproduced"`
	Tries      int    `json:"tries"`
}

// Load sums up a load run. Latency counts from when a request was due.
type Load struct {
	Sent       int64   `json:"sent"`
	PerSecond  float64 `json:"perSecond"`
	P50Ms      float64 `json:"p50Ms"`
	P90Ms      float64 `json:"p90Ms"`
	P99Ms      float64 `json:"p99Ms"`
	P999Ms     float64 `json:"p999Ms"`
	MaxMs      float64 `json:"maxMs"`
	Duplicates int64   `json:"duplicates"`
	DurationMs int64   `json:"durationMs"`
	// Statuses counts answers by HTTP status, or by "timeout" and "error".
	Statuses map[string]int64 `json:"statuses"`
	// Histogram holds the non-empty latency buckets in rising order, so that runs can be merged.
	Histogram []Bucket `json:"histogram"`
	// Timeline has at most a few hundred intervals, however long the run.
	Timeline []Interval `json:"timeline"`
}

// Bucket counts the latencies above the bucket before it, up to UpToUs microseconds.
type Bucket struct {
	UpToUs int64 `json:"upToUs"`
	Count  int64 `json:"count"`
}

// Interval is a slice of a load run.
type Interval struct {
	AtMs     int64   `json:"atMs"`
	LengthMs int64   `json:"lengthMs"`
	Sent     int64   `json:"sent"`
	Refused  int64   `json:"refused"`
	P50Ms    float64 `json:"p50Ms"`
	P99Ms    float64 `json:"p99Ms"`
}
