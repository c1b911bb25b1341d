package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// harms lists what a run may restart or break. breaksUsers says whether it has a check that breaks a user.
func harms(config target.Config, breaksUsers bool) (all []wording.Message) {
	if config.Restart != nil {
		all = append(all, wording.Say("may-restart"))
	}
	if config.Outage != nil {
		all = append(all, wording.Say("may-take-storage"))
	}
	if breaksUsers && config.Probe != nil && config.Fixtures == nil && config.Probe.Offers(probe.BreakUser) {
		all = append(all, wording.Say("may-break-users"))
	}
	if breaksUsers && locksUsers(config) {
		all = append(all, wording.Say("may-lock-users"))
	}
	return all
}

func locksUsers(config target.Config) bool {
	return config.Fixtures == nil && optional.LockerOf(config.Probe) != nil
}

// announce says it before the run starts, since the settings may come from a file that the user has forgotten.
func announce(cmd *cobra.Command, config target.Config, breaksUsers bool) {
	for _, harm := range harms(config, breaksUsers) {
		fmt.Fprintln(cmd.ErrOrStderr(), config.Language.Say(harm))
	}
}
