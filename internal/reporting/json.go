package reporting

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/hookcert/hookcert/internal/textfile"
	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

const (
	jsonName      = "report.json"
	maxReportSize = 64 << 20
	// These bound memory: "{}," takes three bytes in a file and hundreds once decoded.
	maxObjects = 500_000
	maxValues  = 4_000_000
)

var errNotReport = errors.New(
	"this is not a hookcert report; give the report.json that a run wrote to its --out directory")

// WriteJSON writes report.json.
func WriteJSON(r *Report, w io.Writer) error {
	stored := *r
	stored.Format = Format
	stored.Depths = append([]Depth{}, r.Depths...)
	stored.Checks = append([]Check{}, r.Checks...)
	for i, c := range stored.Checks {
		stored.Checks[i].Rules = append([]string{}, c.Rules...)
	}
	stored.Findings = append([]Cause{}, r.Findings...)
	for i, f := range stored.Findings {
		stored.Findings[i].Rules, stored.Findings[i].Checks = append([]string{}, f.Rules...), append([]string{}, f.Checks...)
	}
	stored.Messages = messagesInUse(r)
	data, err := json.MarshalIndent(struct {
		Report
		// NotTried is for scripts. It is worked out anew when the report is read.
		NotTried []string `json:"notTried,omitempty"`
	}{stored, each(untriedOf(r, CoverageOf(r)), func(g gap) string { return g.key })}, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(escapeUnprintableJSON(data), '\n'))
	return err
}

// Read loads a report.json, or the one in a directory. It refuses a report that contradicts itself.
func Read(path string) (*Report, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, jsonName)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist; a run writes report.json when it is given --out DIR", printable(path))
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", printable(path), err)
	}
	return r, nil
}

func decode(source io.Reader) (*Report, error) {
	text := textfile.NewReader(source)
	data, err := io.ReadAll(io.LimitReader(text, maxReportSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxReportSize || bytes.Count(data, []byte("{")) > maxObjects ||
		bytes.Count(data, []byte(",")) > maxValues {
		return nil, fmt.Errorf(
			"the file is too large for a report (the limits are %d MiB, %s objects and %s values); is it the right file?",
			maxReportSize>>20, wording.Say("number", maxObjects), wording.Say("number", maxValues))
	}
	if err := checkFormat(data); err != nil {
		return nil, err
	}
	var r Report
	if err := json.Unmarshal(data, &r); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, damaged("%s has the wrong type", wrong.Field)
		}
		return nil, damaged("%v", err)
	}
	if err := validate(&r); err != nil {
		return nil, err
	}
	maps.DeleteFunc(r.Messages, func(text string, m wording.Message) bool {
		told := r.Messages.Told(text)
		return told.Code != m.Code || !reflect.DeepEqual(told.Args, m.Args)
	})
	if len(r.Findings) == 0 {
		r.Findings = nil
	}
	return &r, nil
}

// checkFormat runs before the rest is decoded, since a newer format may give fields other types.
func checkFormat(data []byte) error {
	data = bytes.TrimSpace(data)
	if len(data) == 0 {
		return errors.New("the file is empty; copy it again, or repeat the run")
	}
	if data[0] != '{' {
		return errNotReport
	}
	var head struct {
		Format  int             `json:"format"`
		Verdict json.RawMessage `json:"verdict"`
	}
	err := json.NewDecoder(bytes.NewReader(data)).Decode(&head)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the report is cut short; copy it again, or repeat the run")
	case malformed:
		return damaged("line %d is not valid JSON", 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
	case head.Format > Format:
		return fmt.Errorf("the report has format %d, newer than the format %d that this release reads; upgrade hookcert",
			head.Format, Format)
	case head.Verdict == nil:
		return errNotReport
	case err != nil || head.Format < 1:
		return damaged("its format must be the number %d", Format)
	}
	return nil
}

func damaged(format string, args ...any) error {
	cause := shorten(printable(fmt.Sprintf(format, args...)), 200)
	return fmt.Errorf("the report is damaged: %s; use the file as hookcert wrote it", cause)
}

func validate(r *Report) error {
	if r.Checks == nil {
		return errNotReport
	}
	if !slices.Contains([]Kind{"", KindCertify, KindFuzz, KindReplay, KindLoad}, r.Kind) {
		return damaged("there is no kind of run %q", r.Kind)
	}
	for _, depth := range slices.Concat(r.Depths, r.Settings.Require) {
		if !slices.Contains(Depths(), depth) {
			return damaged("there is no depth %q", depth)
		}
	}
	if !slices.Contains([]Witness{"", SeenByProbe, SeenByRelay, SeenByPartner}, r.MoneySeenBy) {
		return damaged("moneySeenBy cannot be %q", r.MoneySeenBy)
	}
	for i, c := range r.Checks {
		switch {
		case c.ID == "":
			return damaged("check %d has no id", i+1)
		case !slices.Contains(worstFirst, c.Status):
			return damaged("%s has the unknown status %q", c.ID, c.Status)
		case c.Level != Must && c.Level != Should:
			return damaged("%s has the unknown level %q", c.ID, c.Level)
		case c.Status == Waived && c.Waiver == nil:
			return damaged("%s is waived but has no waiver", c.ID)
		}
	}
	if r.Load != nil && !plausible(r.Load) {
		return damaged("a load figure is negative or impossibly large")
	}
	judged := *r
	Conclude(&judged)
	if judged.Verdict != r.Verdict {
		return damaged("its verdict is %q, but its checks add up to %q", r.Verdict, judged.Verdict)
	}
	return nil
}
