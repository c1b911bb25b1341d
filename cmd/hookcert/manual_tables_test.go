package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hookcert/hookcert/cmd/hookcert/internal/send"
	"github.com/hookcert/hookcert/internal/manualtest"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const manualFolder = "../../docs/"

func TestManualListsTheFlags(t *testing.T) {
	for page, commands := range map[string][]*cobra.Command{
		"platform.md": {newSendCommand(), newPlatformCommand(), newPartnerCommand()},
		"sign-off.md": {newRelayCommand()},
	} {
		for _, cmd := range commands {
			manualtest.Expect(t, *update, manualFolder+page, "flags of "+cmd.Name(), ownFlagTable(cmd))
		}
	}
}

// ownFlagTable leaves out the settings, which have a table of their own.
func ownFlagTable(cmd *cobra.Command) manualtest.Table {
	table, settings := manualtest.Table{{"flag", "default", "meaning"}}, newCertifyCommand().Flags()
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden || settings.Lookup(flag.Name) != nil {
			return
		}
		value, meaning := pflag.UnquoteUsage(flag)
		standard := flag.DefValue
		if slices.Contains([]string{"0", "false", "[]"}, standard) {
			standard = ""
		}
		table.Add(manualtest.Code(strings.TrimSpace("--"+flag.Name+" "+value)), standard, meaning)
	})
	return table
}

func TestManualListsWhatSendSends(t *testing.T) {
	events := manualtest.Table{{"name", "`event`", "`targetStatus`"}}
	for _, kind := range send.Kinds() {
		events.Add(manualtest.Code(kind.Name), kind.Event, string(kind.Status))
	}
	manualtest.Expect(t, *update, manualFolder+"platform.md", "events", events)

	faults := manualtest.Table{{"fault", "the delivery is sent"}}
	for _, fault := range send.Faults() {
		faults.Add(manualtest.Code(fault.Name), fault.Summary)
	}
	manualtest.Expect(t, *update, manualFolder+"platform.md", "faults", faults)
}

func TestManualListsTheExitStatuses(t *testing.T) {
	table := manualtest.Table{{"exit status", "meaning"}}
	for status, meaning := range exitMeanings {
		table.Add(strconv.Itoa(status), meaning)
	}
	manualtest.Expect(t, *update, manualFolder+"results.md", "exit statuses", table)
}

// The table is made from the requests that the native probe really sends.
func TestManualListsTheNativeRoutes(t *testing.T) {
	g, ctx := NewWithT(t), t.Context()
	requests := make(chan []string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body map[string]string
		_ = json.NewDecoder(r.Body).Decode(&body) // some routes have no body
		route := strings.NewReplacer("USER", "{agentUserId}", "ORDER", "{orderNo}").Replace(r.Method + " " + r.URL.Path)
		requests <- []string{manualtest.Code(route), manualtest.Code(slices.Sorted(maps.Keys(body))...)}
		fmt.Fprint(w, `{"balance": "0", "status": "SUCCESS"}`)
	}))
	defer server.Close()
	native, err := probe.Native(server.URL, server.Client())
	g.Expect(err).NotTo(HaveOccurred())

	table := manualtest.Table{{"operation", "route", "fields of the body"}}
	record := func(op probe.Operation, err error) {
		g.Expect(err).NotTo(HaveOccurred(), string(op))
		table.Add(append([]string{manualtest.Code(string(op))}, <-requests...)...)
	}
	errorOf := func(_ any, err error) error { return err }
	user, order := probe.User{User: simulator.User{AgentUserID: "USER"}}, probe.Order{No: "ORDER", Original: &probe.Order{}}
	record(probe.CreateUser, errorOf(native.CreateUser(ctx, user, order.Amount)))
	record(probe.CreateOrder, errorOf(native.CreateOrder(ctx, user, order)))
	record(probe.ReadUser, errorOf(native.ReadUser(ctx, user)))
	record(probe.ReadOrder, errorOf(native.ReadOrder(ctx, user, order)))
	for _, op := range []probe.Operation{probe.StartTransfer, probe.StartAllOut, probe.StartReverse, probe.StartWalletTransfer} {
		record(op, probe.Start{Operation: op, User: user}.Run(ctx, native))
	}
	record(probe.BreakUser, native.BreakUser(ctx, user))
	record(probe.MendUser, native.MendUser(ctx, user))
	record(probe.RetireUser, native.RetireUser(ctx, user))
	manualtest.Expect(t, *update, manualFolder+"probe.md", "routes", table)
}

func TestManualHasEveryRule(t *testing.T) {
	g := NewWithT(t)
	page, err := os.ReadFile(manualFolder + "protocol.md")
	g.Expect(err).NotTo(HaveOccurred())
	for _, rule := range reporting.Rules(wording.English) {
		g.Expect(strings.Contains(string(page), "\n| "+rule.ID+" |")).To(BeTrue(), "docs/protocol.md lacks %s", rule.ID)
	}
}
