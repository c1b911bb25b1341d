package doctor

import (
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// tryOtherWallet tells whether the probe shows the other environment's wallets, now that money has moved.
func (e *exam) tryOtherWallet() {
	title := wording.Say("doctor.other-wallet", simulator.OtherEnvironment(e.config.Partner.Environment))
	switch seen := e.session.Observer.OtherWallets(true); {
	case seen.Changed > 0:
		e.fail(title, wording.Join("full-stop", seen.Outcomes(reports.Check{})[0].Message,
			wording.Say("fix.other-wallet-changed")))
	case seen.Tried():
		e.pass(title, wording.Say("doctor.other-wallet-kept"))
	case seen.Same > 0:
		e.skip(title, wording.Say("other-wallet-same"))
	case seen.Kept+seen.Unseen > 0:
		e.skip(title, wording.Say("doctor.other-wallet-hidden"))
	}
}
