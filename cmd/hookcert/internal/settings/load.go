// Package settings reads a command's settings from flags, HOOKCERT_* variables and hookcert.yaml.
package settings

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/target"
)

// standIn takes the place of a URL or secret that is not needed, or not read yet.
const standIn = "http://localhost"

// Settings is all that a command was told. What it did not bind has its default.
type Settings struct {
	target.Config
	// Out is the folder for reports; empty means that none are written.
	Out      string
	Duration time.Duration
	// Suite is the checks, with the user's scenarios.
	Suite suites.Suite

	cmd               *cobra.Command
	certificate, key  []byte
	probe, invariants *value
	opened            []io.Closer
	sheet             string
}

// Load reads and validates the settings that Bind gave cmd. url is the command's argument, or "" if it had none.
// Before a PRODUCTION run off loopback it asks, if there is a terminal. Close the result.
func Load(cmd *cobra.Command, url string) (*Settings, error) { return load(cmd, url, askOnTerminal) }

// Preview is Load for a run that sends nothing. It takes the question as answered with yes.
func Preview(cmd *cobra.Command, url string) (*Settings, error) {
	return load(cmd, url, nil)
}

// load takes a nil confirm for a run that sends nothing.
func load(cmd *cobra.Command, url string, confirm func(*Settings) (bool, error)) (*Settings, error) {
	if typed(cmd, secretFlag) != nil {
		return nil, errors.New("there is no --secret, since other users and the shell's history would see it; " +
			"set HOOKCERT_SECRET or pass --secret-file")
	}
	file, err := findFile(cmd)
	if err != nil {
		return nil, err
	}
	given := gather(cmd, url, file)
	if err := refuseUnfilled(given); err != nil {
		return nil, err
	}
	s := defaults(cmd)
	for _, row := range table {
		if err := s.apply(row, given); err != nil {
			return nil, err
		}
	}
	s.FixedConnections = given["connections"].source != 0
	if rate := given["rate"]; rate.source == 0 && s.URL != "" {
		s.Rate = s.DefaultRate()
	}
	if err := s.finish(given, confirm); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func defaults(cmd *cobra.Command) *Settings {
	s := &Settings{Config: target.New(standIn, ""), Duration: 30 * time.Second, cmd: cmd}
	s.URL, s.Language = "", wording.English
	return s
}

// gather finds each bound setting in its strongest source.
func gather(cmd *cobra.Command, url string, file map[string]value) map[string]value {
	given := map[string]value{}
	for _, row := range table {
		flag := typed(cmd, row.name)
		inFile, isInFile := file[row.name]
		switch variable := os.Getenv(row.variable()); {
		case row.name == "url" && url != "":
			given[row.name] = value{source: fromFlag, texts: []string{url}}
		case !bound(cmd, row.name):
		case flag != nil:
			given[row.name] = value{source: fromFlag, name: "--" + row.name, texts: flag}
		case variable != "" && !row.fileOnly():
			given[row.name] = value{source: fromVariable, name: row.variable(), texts: []string{variable}}
		case isInFile:
			given[row.name] = inFile
		}
	}
	return given
}

func (s *Settings) apply(row *setting, given map[string]value) error {
	v, ok := given[row.name]
	rival := given[row.rival]
	switch {
	case !ok, rival.source > v.source, row.optional() && v.source == fromFlag && strings.Join(v.texts, "") == "":
		return nil
	case rival.source == v.source && !row.mixes:
		return v.errorf("give this or %s, not both", rival.name)
	}
	if err := row.apply(s, v); err != nil {
		return err
	}
	s.Hidden = append(s.Hidden, row.credentialsIn(v)...)
	// Leave out what depends on other settings, so that anything wrong is this setting's fault.
	alone := s.Config
	alone.URL, alone.Secret, alone.Instances, alone.Outage, alone.Recover = standIn, standIn, nil, nil, nil
	err := alone.Validate()
	if err != nil && v.source != fromFlag {
		return v.errorf("%s", strings.TrimLeft(strings.TrimPrefix(err.Error(), "--"+row.name), ": "))
	}
	return err
}

func (s *Settings) setURL(v value) (err error) {
	s.URL, err = v.url()
	return err
}

func (s *Settings) setInstances(v value) (err error) {
	if v.source == fromVariable {
		v.texts = strings.Fields(v.texts[0])
	}
	s.Instances, err = each(v, value.url)
	return err
}

// finish builds what takes several settings, and validates the whole.
func (s *Settings) finish(given map[string]value, confirm func(*Settings) (bool, error)) error {
	if s.URL == "" && bound(s.cmd, "url") {
		return errors.New(
			"the URL is missing; give it like http://localhost:8080/webhook, or set HOOKCERT_URL or url in " + FileName)
	}
	if err := s.identify(); err != nil {
		return err
	}
	if err := s.meetRelay(given, confirm != nil); err != nil {
		return err
	}
	// Nobody should answer the question only to hear of a mistake, so all else is checked as if they said yes.
	mustAsk := s.URL != "" && !s.MaySend(s.Partner.Environment)
	s.Yes = s.Yes || mustAsk
	for _, step := range []func() error{s.openFixtures, s.openProbe, s.openInvariants, s.validate} {
		if err := step(); err != nil {
			return err
		}
	}
	if !mustAsk || confirm == nil {
		return nil
	}
	var err error
	if s.Yes, err = confirm(s); err != nil {
		return err
	}
	return s.validate()
}

// validate asks for no URL or secret that the command does not take.
func (s *Settings) validate() error {
	if s.isRelay() {
		return s.validateRelay()
	}
	config := s.Config
	config.URL = cmp.Or(config.URL, standIn)
	if !bound(s.cmd, "secret") {
		config.Secret = standIn
	}
	return config.Validate()
}

func askOnTerminal(s *Settings) (bool, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return false, nil
	}
	return ask(s)
}

func ask(s *Settings) (bool, error) {
	fmt.Fprintf(s.cmd.ErrOrStderr(), "This sends events marked PRODUCTION to %s, with amounts up to %s.\n"+
		"A faulty receiver may book them as real money. Go on? [y/N] ", strings.Join(
		append([]string{credentials.ShownURL(s.URL)}, credentials.ShownURLs(s.Instances)...), " and "), s.Amounts.Largest())
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(s.cmd.InOrStdin()).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-answer:
		if line == "y" || line == "yes" {
			return true, nil
		}
	case <-s.cmd.Context().Done():
	}
	return false, errors.New("nothing was sent; use --environment SIMULATED, or answer y")
}

// Close lets go of the probe's connections, and ends its commands.
func (s *Settings) Close() {
	for _, closer := range s.opened {
		closer.Close()
	}
}
