// Package sheets holds what the fixtures and the confirmation sheet have in common:
// headers in every language, and amounts.
package sheets

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hookcert/hookcert/internal/csvfile"
	"github.com/hookcert/hookcert/internal/wording"
)

const instructions = "instructions"

// heading is a column's name in a language. In English it is the name that the docs use.
func heading(column string, language wording.Language) string {
	code := "column." + strings.ToLower(column)
	return language.Say(wording.Message{Code: code})
}

// InEveryLanguage returns the layout that also knows its columns by their translated names.
func InEveryLanguage(layout csvfile.Layout) func() csvfile.Layout {
	return sync.OnceValue(func() csvfile.Layout { return withAliases(layout, headings) })
}

func headings(column string) (names []string) {
	for _, language := range wording.Languages() {
		names = append(names, heading(column, language))
	}
	return names
}

func withAliases(layout csvfile.Layout, namesOf func(column string) []string) csvfile.Layout {
	aliases := map[string]string{}
	maps.Copy(aliases, layout.Aliases)
	for _, column := range slices.Concat(layout.Needed, layout.Optional) {
		for _, name := range namesOf(column) {
			aliases[csvfile.Bare(name)] = column
		}
	}
	layout.Aliases = aliases
	return layout
}

// Form is a sheet that a partner is to fill in.
type Form struct {
	Columns []string
	// Rows hold the cells by column.
	Rows []map[string]string
	// Instructions stand in a last column, so that the header stays the first row for programs that read the sheet.
	Instructions []wording.Message
}

// Table puts the form into words.
func (f Form) Table(language wording.Language) csvfile.Table {
	table := make(csvfile.Table, 1+len(f.Rows))
	for _, column := range f.Columns {
		table[0] = append(table[0], heading(column, language))
		for i, cells := range f.Rows {
			table[1+i] = append(table[1+i], cells[column])
		}
	}
	said := make([][]string, len(table))
	said[0] = []string{heading(instructions, language)}
	for i, instruction := range f.Instructions {
		line := min(1+i, len(table)-1)
		said[line] = append(said[line], language.Say(instruction))
	}
	for i := range table {
		table[i] = append(table[i], strings.Join(said[i], " "))
	}
	return table
}

// InFile puts the name of the sheet before an error about it.
func InFile(path string, err error) error {
	if _, ok := errors.AsType[csvfile.LineError](err); ok {
		return fmt.Errorf("%s:%w", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
