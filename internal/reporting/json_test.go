package reporting

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

func TestFormat1StillOpens(t *testing.T) {
	r, err := Read(filepath.Join("testdata", "format1.json"))
	if err != nil {
		t.Fatal(err)
	}
	if want := fullSample(); !reflect.DeepEqual(r, want) {
		t.Errorf("read %+v\nwant %+v", r, want)
	}
}

func TestReadTakesFilesAsTheyArrive(t *testing.T) {
	clean := render(t, "json", fullSample())
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"a later field": strings.Replace(clean, "{", `{"later": [1],`, 1),
	} {
		if r, err := decode(strings.NewReader(text)); err != nil || !reflect.DeepEqual(r, fullSample()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	good := render(t, "json", fullSample())
	edit := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range []struct{ text, want string }{
		{"", "empty"},
		{"<html>", "not a hookcert report"},
		{"[1]", "not a hookcert report"},
		{`{"format":1,"steps":[]}`, "not a hookcert report"},
		{`{"format":1,"verdict":"pass"}`, "not a hookcert report"},
		{`{"format":2,"checks":{}}`, "upgrade hookcert"},
		{"{\n\"format\": 1,,\n}", "line 2 is not valid JSON"},
		{`{"format":1,}`, "line 1 is not valid JSON"},
		{edit(`"format": 1`, `"format": "1"`), "format must be the number 1"},
		{good + good, "damaged"},
		{edit(`"seed": 7`, `"seed": "7"`), "seed has the wrong type"},
		{edit(`"verdict": "fail"`, `"verdict": "pass"`), `its checks add up to "fail"`},
		{edit(`"status": "fail"`, `"status": "fine\u001b"`), "unknown status"},
		{edit(`"level": "must"`, `"level": "may"`), "unknown level"},
		{edit(`"status": "pass"`, `"status": "waived"`), "has no waiver"},
		{edit(`"effects"`, `"everything"`), "no depth"},
		{edit(`"sent": 1000`, `"sent": -1`), "load figure"},
		{`{"checks":[` + strings.Repeat("{},", maxObjects), "too large"},
	} {
		if _, err := decode(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
	for end := 1; end < len(good)-2; end += 97 {
		if _, err := decode(strings.NewReader(good[:end])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut at %d: %v", end, err)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadStopsAtItsLimit(t *testing.T) {
	if _, err := decode(endless{}); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Fatal(err)
	}
}

func TestSaveReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	if err := Save(fullSample(), dir); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "mine.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Save(sample(), dir); err != nil {
		t.Fatal(err)
	}
	if r, err := Read(dir); err != nil || r.Verdict != VerdictInconclusive {
		t.Fatalf("got %+v, %v", r, err)
	}
	entries, _ := os.ReadDir(dir)
	if got := join(each(entries, os.DirEntry.Name)); got != "junit.xml, mine.txt, report.html, report.json, report.md" {
		t.Errorf("the directory holds %s", got)
	}
}

// FuzzRead holds that whatever can be read can be merged and written in every format, and read again.
func FuzzRead(f *testing.F) {
	f.Add([]byte(render(f, "json", fullSample())))
	told := oneBug()
	told.Notes = []string{told.Messages.Tell(wording.Say("comma", wording.Say("count.users", 2), wording.Phrase("sent %s", "x")))}
	f.Add([]byte(render(f, "json", told)))
	f.Add([]byte(`{"format":1,"verdict":"pass","checks":[{"id":"a","level":"must","status":"pass"}],"load":{"timeline":[{"atMs":5,"lengthMs":1}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		twin := *r
		twin.Seed++
		merged, err := mergeAll(r, &twin)
		if err != nil {
			t.Fatal(err)
		}
		merged.Language = Chinese
		for format, write := range writers {
			if err := write(merged, io.Discard); err != nil {
				t.Fatalf("%s: %v", format, err)
			}
		}
		if _, err := decode(strings.NewReader(render(t, "json", r))); err != nil {
			t.Fatal(err)
		}
	})
}
