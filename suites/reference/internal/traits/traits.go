// Package traits changes the correct partner: a defect into a wrong one, a variation
// into another that is just as right. Each replaces or wraps a few of its steps.
package traits

import (
	"fmt"
	"slices"

	"github.com/hookcert/hookcert/suites/reference/internal/partner"
)

// Trait is a named change to the partner.
type Trait struct {
	Name, Summary string
	install       func(*partner.Partner)
}

// Defects are the mistakes that the checks must catch.
func Defects() []Trait { return nil }

// FuzzDefects are the mistakes that take a longer history or a rare value to show.
func FuzzDefects() []Trait { return nil }

// Variations are the other ways to be correct.
func Variations() []Trait { return nil }

// Install gives p the named traits.
func Install(p *partner.Partner, defects, variations []string) error {
	chosenVariations, err := choose("variation", Variations(), variations)
	if err != nil {
		return err
	}
	chosenDefects, err := choose("defect", slices.Concat(Defects(), FuzzDefects()), defects)
	if err != nil {
		return err
	}
	for _, trait := range slices.Concat(chosenVariations, chosenDefects) {
		trait.install(p)
	}
	return nil
}

func choose(kind string, known []Trait, names []string) (chosen []Trait, err error) {
	for _, name := range names {
		if !slices.ContainsFunc(known, func(t Trait) bool { return t.Name == name }) {
			return nil, fmt.Errorf("unknown %s %q", kind, name)
		}
	}
	return chosen, nil
}
