package settings

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/hookcert/hookcert/internal/wording"
)

const (
	languageFlag = "lang"
	// loadedLanguage is the annotation in which Load leaves the language that it found.
	loadedLanguage = "language"
)

var languageSetting = &setting{
	name: languageFlag, group: Output, kind: choiceKind, standard: string(wording.English),
	choices: []string{string(wording.English), string(wording.Chinese), string(wording.Vietnamese)},
	help:    "the language of what is printed: en, zh or vi",
	apply: func(s *Settings, v value) (err error) {
		name, err := v.text()
		if err != nil {
			return err
		}
		if s.Language, err = wording.ParseLanguage(name); err != nil {
			return v.errorf("%v", err)
		}
		s.cmd.Annotations[loadedLanguage] = string(s.Language)
		return nil
	},
}

// BindLanguage gives --lang to a command that reads no settings file.
func BindLanguage(cmd *cobra.Command) {
	s := languageSetting
	cmd.Flags().Var(&flagValue{kind: s.kind}, s.name, s.help+" (default "+s.standard+")")
	// The flag is there.
	_ = cmd.RegisterFlagCompletionFunc(s.name, cobra.FixedCompletions(s.choices, cobra.ShellCompDirectiveNoFileComp))
}

// Language is the one that Load found, or the one that a command with BindLanguage was given by its flag or variable.
func Language(cmd *cobra.Command) (wording.Language, error) {
	if bound(cmd, languageFlag) {
		return wording.Language(cmd.Annotations[loadedLanguage]), nil
	}
	source, name := languageSetting.variable(), cmp.Or(os.Getenv(languageSetting.variable()), languageSetting.standard)
	if given := typed(cmd, languageFlag); given != nil {
		source, name = "--"+languageFlag, given[0]
	}
	language, err := wording.ParseLanguage(name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", source, err)
	}
	return language, nil
}
