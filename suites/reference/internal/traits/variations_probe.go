package traits

import (
	"math/rand/v2"
	"net/http"
	"strconv"

	"github.com/hookcert/hookcert/suites/reference/internal/partner"
)

var probeVariations = []Trait{
	{"balance-only-probe", "shows neither held nor warnings through its probe", func(p *receiver) {
		p.ShowUser = func(u *partner.User) map[string]any { return map[string]any{"balance": u.Balance.String()} }
	}},
	{"own-ids", "gives users and orders ids of its own", func(p *receiver) {
		addUser, open := p.AddUser, p.Open
		p.AddUser = func(tx *txn, u *partner.User) error {
			u.ID, u.PlatformID = randomNumber(1e17), randomNumber(1e9)
			return addUser(tx, u)
		}
		p.Open = func(tx *txn, o *order) error {
			o.No = "W" + randomNumber(1e17)
			return open(tx, o)
		}
	}},
	{"reverse-needs-success", "makes a reverse order only for a transfer that has succeeded", func(p *receiver) {
		next := p.Open
		p.Open = func(tx *txn, o *order) error {
			if original, err := tx.Order(o.Original); err == nil && original.Status != success {
				return partner.Answer(http.StatusUnprocessableEntity, "only a transfer that has succeeded can be reversed")
			}
			return next(tx, o)
		}
	}},
}

// randomNumber has as many digits as least.
func randomNumber(least int64) string { return strconv.FormatInt(least+rand.Int64N(9*least), 10) }
