package settings

import "github.com/spf13/cobra"

// Typed is Load for a command that brings its own receiver: it reads flags alone, since the
// variables and the file that are lying around describe another one.
func Typed(cmd *cobra.Command) (*Settings, error) {
	given := map[string]value{}
	for _, row := range table {
		if texts := typed(cmd, row.name); texts != nil {
			given[row.name] = value{source: fromFlag, name: "--" + row.name, texts: texts}
		}
	}
	s := defaults(cmd)
	for _, row := range table {
		if err := s.apply(row, given); err != nil {
			return nil, err
		}
	}
	return s, nil
}
