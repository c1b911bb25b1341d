package settings

import (
	"net/url"
	"path/filepath"

	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/probe/fixtures"
	"github.com/hookcert/hookcert/suites/probe/mapping"
)

func (s *Settings) openProbe() error {
	switch {
	case s.probe == nil:
		return nil
	case s.probe.isMapping():
		return s.openMapping(*s.probe)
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

func (s *Settings) openMapping(v value) error {
	mapped, err := mapping.Parse(v.node, mapping.Env{File: v.file, Dir: filepath.Dir(v.file), Client: s.probeClient(), Expand: expand})
	if err != nil {
		return err
	}
	s.Probe, s.Hidden = mapped, append(s.Hidden, mapped.Hidden()...)
	return nil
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
