// Package roster holds many partners' reports to the platform's list of its partners.
package roster

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/csvfile"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const codeColumn, urlColumn = "agentCode", "url"

var layout = csvfile.Layout{
	Needed:  []string{codeColumn, urlColumn},
	Aliases: map[string]string{"webhookUrl": urlColumn},
	Name:    codeColumn,
	IDs:     []string{codeColumn, urlColumn},
}

// Roster lists the partners that owe a report. One that Load returns is never empty.
type Roster []partner

type partner struct {
	code string
	// url has its credentials hidden.
	url  string
	line int
}

// Load reads a CSV of agentCode and url. Its errors give the file, the line and what to write.
func Load(path string) (Roster, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the roster: %w; give --roster a CSV file with the columns agentCode and url", err)
	}
	defer file.Close()
	var r Roster
	rows, _, err := layout.Read(file)
	if err == nil {
		r, err = fromRows(rows)
	}
	if _, onLine := errors.AsType[csvfile.LineError](err); onLine {
		return nil, fmt.Errorf("%s:%w", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func fromRows(rows []csvfile.Row) (r Roster, err error) {
	byCode := map[string]partner{}
	for _, row := range rows {
		p := partner{row.Cells[codeColumn], credentials.ShownURL(row.Cells[urlColumn]), row.Line}
		first, listed := byCode[strings.ToUpper(p.code)]
		switch {
		case p.code == "":
			return nil, row.Errorf("agentCode is empty; every row needs its partner")
		case row.Garbled(codeColumn) || row.Garbled(urlColumn):
			return nil, row.Errorf("the row is not UTF-8 for certain; save the roster as CSV UTF-8, with a byte order mark")
		case p.url == "":
			return nil, row.Errorf("%.40q has no url; fill it in, or remove the row if it is a note or a total", p.code)
		case address(p.url) == "":
			return nil, row.Errorf("the url of %.40q is not a whole address; write it like https://example.com/webhook", p.code)
		case listed && address(first.url) != address(p.url):
			return nil, row.Errorf("%.40q has another url on line %d; keep one row to a partner", p.code, first.line)
		case !listed:
			r, byCode[strings.ToUpper(p.code)] = append(r, p), p
		}
	}
	if len(r) == 0 {
		return nil, errors.New("the roster has no partners; add a row with an agentCode and a url")
	}
	return r, nil
}

// address is the same for two spellings of one webhook URL, and empty for what is not one.
// Credentials are left out, since a report hides them.
func address(text string) string {
	u, err := url.Parse(credentials.ShownURL(text))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	query := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(part string) bool {
		return strings.HasSuffix(part, credentials.Mark)
	})
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort) + strings.TrimSuffix(u.Path, "/") +
		"?" + strings.Join(query, "&")
}

func (p partner) made(report *reports.Report) bool {
	return strings.EqualFold(p.code, report.Partner.Code)
}

// Missing describes the partners that no report names.
func (r Roster) Missing(all []*reports.Report) (missing []string) {
	for _, p := range r {
		if !slices.ContainsFunc(all, p.made) {
			missing = append(missing, p.code+" ("+p.url+")")
		}
	}
	return missing
}

// Verify returns, for each report, the reasons why it is not a listed partner's own run. names says what to call each.
func (r Roster) Verify(all []*reports.Report, names []string) [][]wording.Message {
	why := make([][]wording.Message, len(all))
	for i, report := range all {
		if reason := r.mismatch(report); !reason.IsZero() {
			why[i] = append(why[i], reason)
		}
		for j, other := range all {
			// A partner's first copy counts. Between two partners, nothing shows whose run it was.
			if sameRun(report, other) && (j < i || !strings.EqualFold(report.Partner.Code, other.Partner.Code)) {
				why[i] = append(why[i], wording.Say("roster.twice", names[j]))
				break
			}
		}
	}
	return why
}

func (r Roster) mismatch(report *reports.Report) wording.Message {
	target := address(report.Target)
	atTarget := func(p partner) bool { return address(p.url) == target }
	if at := slices.IndexFunc(r, func(p partner) bool { return p.made(report) }); at >= 0 {
		if atTarget(r[at]) {
			return wording.Message{}
		}
		return wording.Say("roster.other-url", r[at].url, r[at].code, report.Target)
	}
	if at := slices.IndexFunc(r, atTarget); at >= 0 {
		return wording.Say("roster.other-code", r[at].code, report.Partner.Code)
	}
	return wording.Say("roster.unknown", report.Partner.Code)
}

// sameRun knows a run by its seed and its start, or by the tag in the names that it made.
func sameRun(a, b *reports.Report) bool {
	if a.Created != nil && b.Created != nil && a.Created.Prefix != "" && a.Created.Prefix == b.Created.Prefix {
		return true
	}
	return a.Seed == b.Seed && !a.Started.IsZero() && a.Started.Equal(b.Started)
}
