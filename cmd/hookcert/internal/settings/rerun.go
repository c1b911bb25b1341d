package settings

import (
	"net/url"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Rerun is the command line that repeats this run, with its seed. It has no --only, --skip or --out, and no credential.
func (s *Settings) Rerun() string { return s.RerunAs(s.cmd, s.cmd.Flags().Args()...) }

// RerunAs is Rerun for another command, with these arguments and those of the flags that it takes too.
func (s *Settings) RerunAs(cmd *cobra.Command, arguments ...string) string {
	words := strings.Fields(cmd.CommandPath())
	for _, argument := range arguments {
		words = append(words, withoutCredentials(argument))
	}
	// A URL with credentials that came from a variable or the file is best found there again.
	named := slices.ContainsFunc(arguments, func(a string) bool { return strings.TrimSpace(a) == s.URL })
	if !named && bound(s.cmd, "url") && withoutCredentials(s.URL) == s.URL {
		words = append(words, s.URL)
	}
	s.cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"only", "skip", "out", "seed"}, flag.Name) && cmd.Flag(flag.Name) != nil {
			words = append(words, s.retype(flag)...)
		}
	})
	if bound(cmd, "seed") {
		words = append(words, "--seed", strconv.FormatInt(s.Seed, 10))
	}
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}

func (s *Settings) retype(flag *pflag.Flag) (words []string) {
	name, texts := "--"+flag.Name, []string{flag.Value.String()}
	switch v := flag.Value.(type) {
	case *flagValue:
		texts = v.texts
	case pflag.SliceValue:
		texts = v.GetSlice()
	}
	for _, text := range texts {
		switch kind(flag.Value.Type()) {
		case headerKind:
			if header, _, ok := strings.Cut(text, ":"); ok {
				text = header + ": [hidden]"
			}
		case commandKind:
			text = s.hide(text)
		default:
			text = withoutCredentials(text)
		}
		switch flag.NoOptDefVal {
		case "":
			words = append(words, name, text)
		case text:
			words = append(words, name)
		default:
			words = append(words, name+"="+text)
		}
	}
	return words
}

// hide takes known credentials out of a command. A Redactor would change its blanks too.
func (s *Settings) hide(command string) string {
	hidden := append([]string{s.Secret}, s.Hidden...)
	for _, values := range s.Header {
		hidden = append(hidden, values...)
	}
	slices.SortFunc(hidden, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, text := range hidden {
		if text != "" {
			pairs = append(pairs, text, "[hidden]")
		}
	}
	return strings.NewReplacer(pairs...).Replace(command)
}

func withoutCredentials(text string) string {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.User == nil {
		return text
	}
	u.User = nil
	return u.String()
}

var plainWord = regexp.MustCompile(`^[\w@+=:,./-]+$`)

// quote makes text one word for this system's shell.
func quote(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
