package settings

import (
	"net/url"

	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/probe/fixtures"
)

func (s *Settings) openProbe() error {
	if s.probe == nil {
		return nil
	}
	text, err := s.probe.url()
	if err != nil {
		return err
	}
	if u, err := url.Parse(text); err == nil && u.User != nil {
		password, _ := u.User.Password()
		s.Hidden = append(s.Hidden, password, u.User.Username()+":"+password)
	}
	s.Probe, err = probe.Native(text, s.probeClient())
	return err
}

func (s *Settings) openFixtures() error {
	if s.sheet == "" {
		return nil
	}
	stock, err := fixtures.Open(s.sheet, s.Partner.Environment, s.SafeAmounts())
	if err == nil {
		s.Fixtures = stock
	}
	return err
}
