// Package leftovers is a run's journal: each fault and each thing that the run makes is written down before it is
// done, and struck out once it is undone. What stays after a crash is for hookcert cleanup.
package leftovers

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/hookcert/hookcert/internal/journal"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	format = 1
	// The file is written anew once it has this many lines more than twice its entries, so a long run keeps it small.
	spareLines = 4000
)

// Kind says what an entry is about.
type Kind string

// The kinds. An outage and a restart have no name.
const (
	Outage  Kind = "outage"
	Restart Kind = "restart"
	Broken  Kind = "broken-user"
	Order   Kind = "order"
	// Start is named by a user for whom the partner may have made an order whose number is not known.
	Start Kind = "start"
	User  Kind = "user"
)

var kinds = []Kind{Outage, Restart, Broken, Order, Start, User}

// Entry is one line. It replaces the earlier ones of its kind and name.
type Entry struct {
	Kind  Kind            `json:"kind"`
	Name  string          `json:"name,omitempty"`
	Value json.RawMessage `json:"value,omitempty"`
	// Done strikes the entry out.
	Done bool `json:"done,omitempty"`
}

// UnmarshalJSON refuses a line that is no entry, so that a damaged file is not taken for an empty one.
func (e *Entry) UnmarshalJSON(data []byte) error {
	type plain Entry
	err := json.Unmarshal(data, (*plain)(e))
	if err == nil && !slices.Contains(kinds, e.Kind) {
		return journal.ErrDamaged
	}
	return err
}

// Journal belongs to one run. It has no file until there is something to write. A nil Journal writes nothing.
type Journal struct {
	config target.Config
	// failed is told, once, that the journal cannot be written. The run goes on without it.
	failed func(error)

	mu      sync.Mutex
	path    string
	file    *journal.File[Entry]
	lines   int
	entries map[Kind]map[string]Entry
	// behind means that the file lacks a line, and must be written anew.
	behind, told, closed bool
}

// New prepares the journal of a run. Close the result.
func New(config target.Config, failed func(error)) *Journal {
	return &Journal{config: config, failed: failed, entries: map[Kind]map[string]Entry{}}
}

// Intend writes down what is about to be done. It is Note and then Sync.
func (j *Journal) Intend(kind Kind, name string, value any) {
	j.Note(kind, name, value)
	j.Sync()
}

// Note writes an entry, which from then on outlives the process.
func (j *Journal) Note(kind Kind, name string, value any) {
	if j == nil {
		return
	}
	text, err := json.Marshal(value)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.tell(err)
	if j.behind || !bytes.Equal(j.entries[kind][name].Value, text) {
		j.write(Entry{Kind: kind, Name: name, Value: text})
	}
}

// Sync returns once the entries so far would outlive a power cut.
// Callers share their wait for the disk, so call it outside of any lock or turn.
func (j *Journal) Sync() {
	if j == nil {
		return
	}
	j.mu.Lock()
	file := j.file
	j.mu.Unlock()
	if file != nil {
		err := file.Sync()
		j.mu.Lock()
		defer j.mu.Unlock()
		j.tell(err)
	}
}

// Done strikes out an entry, if there is one.
func (j *Journal) Done(kind Kind, name string) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, known := j.entries[kind][name]; known {
		j.write(Entry{Kind: kind, Name: name, Done: true})
	}
}

// Names lists the entries of a kind.
func (j *Journal) Names(kind Kind) []string {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Sorted(maps.Keys(j.entries[kind]))
}

// Value reads the value of an entry, and says whether there is one that can be read.
func (j *Journal) Value(kind Kind, name string, into any) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return json.Unmarshal(j.entries[kind][name].Value, into) == nil
}

// Path is the journal's file, or empty.
func (j *Journal) Path() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.path
}

func (j *Journal) apply(e Entry) {
	switch j.lines++; {
	case e.Done:
		delete(j.entries[e.Kind], e.Name)
	case j.entries[e.Kind] == nil:
		j.entries[e.Kind] = map[string]Entry{e.Name: e}
	default:
		j.entries[e.Kind][e.Name] = e
	}
}

func (j *Journal) count() (n int) {
	for _, entries := range j.entries {
		n += len(entries)
	}
	return n
}

// write needs the lock.
func (j *Journal) write(e Entry) {
	if j.closed {
		return
	}
	j.apply(e)
	if j.file == nil && !j.told {
		j.tell(j.create())
	}
	if j.file == nil {
		return
	}
	err := j.file.Append(e)
	j.behind = j.behind || err != nil
	// A line that got through shows that there is room again.
	if err == nil && (j.behind || j.lines > 2*j.count()+spareLines) {
		err = j.rewrite()
	}
	j.tell(err)
}

func (j *Journal) rewrite() error {
	var all []Entry
	for _, kind := range kinds {
		all = slices.AppendSeq(all, maps.Values(j.entries[kind]))
	}
	err := j.file.Replace(all)
	j.lines, j.behind = len(all), j.behind && err != nil
	return err
}

func (j *Journal) tell(err error) {
	if err != nil && !j.told && !j.closed {
		j.told = true
		j.failed(err)
	}
}

// Close removes the file unless something is left in it, and says whether something is.
func (j *Journal) Close() (kept bool) {
	if j == nil {
		return false
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file == nil || j.closed {
		j.closed = true
		return false
	}
	kept = j.count() > 0
	if kept {
		j.tell(j.rewrite())
		j.file.Close()
	} else {
		j.tell(j.file.Remove())
		removeEmptyFolders(j.config)
	}
	j.closed = true
	return kept
}
