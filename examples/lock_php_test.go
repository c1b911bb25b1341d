//go:build integration

package examples_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/freeport"
	"github.com/hookcert/hookcert/reports"
)

// The example as it is passes these checks in TestIntegrationPHPOnPostgreSQLAtFiveDepths.
func TestIntegrationLockMeetsTheMoneyLoop(t *testing.T) {
	t.Parallel()
	const (
		lock = "        $wallet = Wallet::lock($db, $owner['user_id']);\n"
		read = "$row = $db->row('SELECT product, direction, amount, status FROM transfer_orders WHERE order_no = ?', $orderNo);\n"
		goOn = "// One bad order must not stop the others. It falls due again by itself."
	)
	for id, spoil := range map[string]func(*example){
		"recovery.lock-errors-in-loop": func(e *example) {
			e.breakLine("src/Poller.php", goOn,
				"Db::connect()->run('UPDATE transfer_orders SET status = 30 WHERE order_no = ?', $order->orderNo);")
		},
		"recovery.lock-rivals-in-loop": func(e *example) {
			e.breakLine("src/Transfer.php", lock, "")
			e.breakLine("src/Transfer.php", read, read+lock)
		},
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			api, e := freeport.Address(), newPHP(t, startPostgres(t))
			e.env = append(e.env, "AGENT_API_URL=http://"+api)
			spoil(e)
			report := e.startPHP().hookcert(1, "certify", "--api-listen", api, "--only", id, "--settle", "500ms", "--deadline", "4s")
			NewWithT(t).Expect(checksThat(report, reports.Fail)).To(ConsistOf(id))
			NewWithT(t).Expect(report.Findings[0].When).To(ContainElement(HaveSuffix("while it writes the money")))
		})
	}
}

func TestIntegrationLockShowsALostEventThatThePollerWouldBring(t *testing.T) {
	t.Parallel()
	const refuse = "[500, 'not stored'];"
	for name, instead := range map[string]string{
		"acknowledges the first attempt": "[200, 'not stored'];",
		"takes the retry for a duplicate": refuse + `Db::connect()->insertOnce(
			'webhook_events (event_key, order_no, body_hash, body_base64) VALUES (?, ?, ?, ?)',
			$this->key, $this->orderNo, hash('sha256', $body), '');`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			api, e := freeport.Address(), newPHP(t, startPostgres(t))
			e.env = append(e.env, "AGENT_API_URL=http://"+api, "HOOKCERT_CONFIG=hookcert.api.yaml")
			e.breakLine("src/Webhook.php", refuse, instead)
			report := e.startPHP().hookcert(1, "certify", "--api-listen", api, "--only", "recovery.lock-cancelled",
				"--settle", "500ms", "--deadline", "4s")
			NewWithT(t).Expect(checksThat(report, reports.Fail)).To(ConsistOf("recovery.lock-cancelled"))
		})
	}
}
