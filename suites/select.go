package suites

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/hookcert/hookcert/reports"
)

// Select describes the checks that only names, or all if it is empty, less those that skip names.
// A name is an id, an area or a glob. One that matches nothing is an error, and so is an empty result.
func Select(only, skip []string) ([]reports.Check, error) {
	checks, err := selectChecks(only, skip)
	var described []reports.Check
	for _, c := range checks {
		described = append(described, c.describe())
	}
	return described, err
}

func selectChecks(only, skip []string) ([]check, error) {
	for _, name := range slices.Concat(only, skip) {
		if !slices.ContainsFunc(catalogue(), func(c check) bool { return c.goesBy(name) }) {
			return nil, unknownCheck(name)
		}
	}
	checks := slices.DeleteFunc(slices.Clone(catalogue()), func(c check) bool {
		return len(only) > 0 && !slices.ContainsFunc(only, c.goesBy) || slices.ContainsFunc(skip, c.goesBy)
	})
	if len(checks) == 0 {
		return nil, errors.New("--only and --skip leave no check to run; hookcert list shows them all")
	}
	return checks, nil
}

func (c check) goesBy(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	matched, _ := path.Match(name, c.id) // a malformed glob matches nothing
	return matched || name == c.area()
}

func unknownCheck(name string) error {
	const longest = 60
	name = reports.NewRedactor().Clean(name, longest)
	nearest, distance := "", len(name)/3+2
	for _, c := range catalogue() {
		for _, known := range []string{c.id, c.area()} {
			if d := levenshtein.ComputeDistance(strings.ToLower(name), known); d < distance {
				nearest, distance = known, d
			}
		}
	}
	if nearest != "" {
		return fmt.Errorf("there is no check %q; did you mean %s? hookcert list shows them all", name, nearest)
	}
	return fmt.Errorf("there is no check %q; hookcert list shows them all", name)
}

// checkWaivers refuses a waiver that would silently excuse nothing.
func checkWaivers(waivers []reports.Waiver) error {
	for _, w := range waivers {
		if !slices.ContainsFunc(catalogue(), func(c check) bool { return c.id == w.Check }) {
			return fmt.Errorf("a waiver needs one check's whole id: %w", unknownCheck(w.Check))
		}
	}
	return nil
}
