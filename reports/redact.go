package reports

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A signature is 64 hex digits or 43 base64 characters and a pad; most of one is as bad as all of it.
var signatureLike = regexp.MustCompile(`[0-9a-fA-F]{40,}|[0-9A-Za-z+/]{43}=`)

// Redactor makes text from a receiver, a probe or a command safe to show.
type Redactor struct{ hide *strings.Replacer }

// NewRedactor hides each secret as it is and as servers commonly encode it.
func NewRedactor(secrets ...string) *Redactor {
	var forms []string
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		quoted, _ := json.Marshal(secret)
		inJSON := string(quoted[1 : len(quoted)-1])
		forms = append(forms, secret, inJSON, strings.ReplaceAll(inJSON, "/", `\/`), url.QueryEscape(secret),
			html.EscapeString(secret), base64.RawStdEncoding.EncodeToString([]byte(secret)))
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, "[hidden]")
	}
	return &Redactor{hide: strings.NewReplacer(pairs...)}
}

// Clean returns text on one line, with no secret, no whole signature and no control character,
// cut to at most limit characters.
func (r *Redactor) Clean(text string, limit int) string {
	text = signatureLike.ReplaceAllStringFunc(r.hide.Replace(text), func(s string) string { return s[:8] + "…" })
	var out strings.Builder
	length := 0
	for _, c := range strings.Join(strings.Fields(text), " ") {
		if length++; length > limit {
			return out.String() + "…"
		}
		if unicode.IsGraphic(c) {
			out.WriteRune(c)
		} else {
			fmt.Fprintf(&out, `\u%04x`, c)
		}
	}
	return out.String()
}
