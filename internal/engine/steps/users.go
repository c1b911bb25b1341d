package steps

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
)

// NeedOwnUsers skips a story that cannot make users of its own.
func NeedOwnUsers(s *check.Scenario) { supply.NeedOwnUsers(Engine(s)) }

// LargeUser makes a user whose platformUserId does not fit 32 bits, unless the partner chooses the id.
func LargeUser(s *check.Scenario) *check.User {
	return Engine(s).Session.Supply.User(Engine(s), IDs(s).LargeUser, Amounts(s).Opening())
}

// Amount returns an ordinary amount.
func Amount(s *check.Scenario) decimal.Decimal { return Engine(s).Amount() }

// Position returns the object of a warning about one isolated position.
func Position(s *check.Scenario) simulator.Object {
	return story.Generate(Engine(s), (*simulator.Generator).Position)
}

// OptionalWarning returns a warning that need not be acted on, so that only the checks on warnings fail for that.
func OptionalWarning(u *check.User) simulator.Event { return story.OptionalWarning(u) }

// MayLeaveReversal allows the receiver to leave the order's reversal for a person.
func MayLeaveReversal(order *check.Order) { story.MayLeaveReversal(order) }

// Scarce says whether users and orders come from a stock that can run out.
func Scarce(s *check.Scenario) bool { return Engine(s).Session.Supply.Scarce() }

// Ignore stops judging these users.
func Ignore(users ...*check.User) { story.Ignore(users...) }

// WatchesMoney says whether the money of any of the story's users is read.
func WatchesMoney(s *check.Scenario) bool { return len(Engine(s).Watched()) > 0 }

// Owner returns the user that a delivery is about, or nil.
func Owner(d *check.Delivery) *check.User { return story.Owner(d) }

// HasOpenOrder says whether the receiver still awaits the result of one of the user's orders.
func HasOpenOrder(u *check.User) bool { return story.Of(u).Session.Orders.Awaits(u.AgentUserID) }

// CheckOf names the story that made the user.
func CheckOf(u *check.User) string { return story.Of(u).Options.Name }

// StandsStill says whether the user's money is read, and does not move.
func StandsStill(s *check.Scenario, u *check.User) bool {
	return slices.Contains(Engine(s).Watched(), u) && !story.Moves(u)
}

// WrongMoney reads a user of any story, and says what is wrong with its money, if anything.
func WrongMoney(u *check.User) (wrong wording.Message, seen bool) { return story.WrongMoney(u) }
