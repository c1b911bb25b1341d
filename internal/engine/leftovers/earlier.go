package leftovers

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hookcert/hookcert/internal/journal"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/target"
)

// A note on an earlier run names this many things of a kind.
const namesInNote = 5

// CodeEarlierFault is why a run stops if it cannot begin while an earlier run's fault may be in force.
const CodeEarlierFault = "journal.earlier-fault"

// ErrLive means that a journal's run is still going.
var ErrLive = journal.ErrInUse

// Paths lists the journals of all runs against the receiver. The error is for a folder that cannot be read.
func Paths(config target.Config) (paths []string, err error) {
	for _, f := range slices.DeleteFunc(folders(config), folder.foreign) {
		files, unread := os.ReadDir(f.path)
		// A default folder that is closed to us took no journal of ours.
		if f.named && !errors.Is(unread, fs.ErrNotExist) && !errors.Is(unread, syscall.ENOTDIR) {
			err = unread
		}
		for _, file := range files {
			if strings.HasPrefix(file.Name(), receiverOf(config)) && strings.HasSuffix(file.Name(), extension) {
				paths = append(paths, filepath.Join(f.path, file.Name()))
			}
		}
	}
	return paths, err
}

// Resume takes over the journal of a run that has ended. Close the result.
func Resume(config target.Config, path string, failed func(error)) (*Journal, error) {
	file, entries, err := journal.Open[Entry](path, format)
	if err != nil {
		return nil, err
	}
	j := New(config, failed)
	j.path, j.file = path, file
	for _, e := range entries {
		j.apply(e)
	}
	return j, nil
}

// Absorb moves the entries of another resumed journal into this one, and closes the other.
func (j *Journal) Absorb(other *Journal) {
	defer other.Close()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.take(other)
	err := j.rewrite()
	if err == nil {
		clear(other.entries)
	}
	j.tell(err)
}

func (j *Journal) take(other *Journal) {
	for _, entries := range other.entries {
		for _, e := range entries {
			j.apply(e)
		}
	}
}

// Unreadable says why a journal does not open, and what to do.
func Unreadable(path string, err error) wording.Message {
	if newer, ok := errors.AsType[journal.NewerError](err); ok {
		return wording.Say("journal.newer", path, newer.Format, newer.Known)
	} else if errors.Is(err, journal.ErrDamaged) {
		return wording.Say("journal.damaged", path)
	}
	return wording.Say("journal.unopened", path, err)
}

// Earlier is what runs that have ended left at a receiver.
type Earlier struct {
	Notes []wording.Message
	// Fault is set if they may have left the receiver unable to work.
	Fault wording.Message
}

// Look reads the journals of earlier runs, and changes none.
func Look(config target.Config) (earlier Earlier) {
	paths, _ := Paths(config) // A run that cannot write there says so.
	all := New(config, nil)
	for _, path := range paths {
		entries, err := journal.Read[Entry](path, format)
		if err != nil && !errors.Is(err, ErrLive) && !errors.Is(err, fs.ErrNotExist) {
			earlier.Notes = append(earlier.Notes, Unreadable(path, err))
		}
		one := New(config, nil)
		for _, e := range entries {
			one.apply(e)
		}
		all.take(one)
	}
	if left := all.Left(namesInNote); !left.IsZero() {
		earlier.Notes = append(earlier.Notes, wording.Say("journal.earlier-run", left))
	}
	if fault := all.Left(0, Outage, Restart); !fault.IsZero() {
		earlier.Fault = wording.Say(CodeEarlierFault, fault)
	}
	return earlier
}

// Left says what the journal holds of these kinds, or of all, with at most so many names for each.
func (j *Journal) Left(most int, of ...Kind) (left wording.Message) {
	if of == nil {
		of = kinds
	}
	for _, kind := range of {
		left = wording.Join("journal.also", left, Describe(kind, j.Names(kind), most))
	}
	return left
}

// Describe counts things of one kind, and names the first of them. It is empty for none.
func Describe(kind Kind, names []string, most int) wording.Message {
	list := strings.Join(names[:min(most, len(names))], ", ")
	if len(names) > most {
		list += ", …"
	}
	switch {
	case len(names) == 0:
		return wording.Message{}
	case kind == Outage:
		return wording.Say("journal.outage")
	case kind == Restart:
		return wording.Say("journal.restart")
	case kind == Broken:
		return wording.Say("journal.broken-users", len(names), list)
	case kind == Order:
		return wording.Say("journal.orders", len(names), list)
	case kind == Start:
		return wording.Say("journal.starts", len(names), list)
	}
	return wording.Say("journal.users", len(names), list)
}
