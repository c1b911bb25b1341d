package logwatch

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hookcert/hookcert/internal/wording"
)

const maxWord = 512

// search holds what has been found so far in all of a log's streams.
type search struct {
	secret *secret
	name   string

	mu         sync.Mutex
	found      Findings
	lines      int
	words      map[string]bool
	runs       map[string]place
	runBytes   int
	errorLines []errorLine
	streams    []*stream
}

// place is a Hit whose excerpt is not yet redacted.
type place struct {
	line   int
	before string
}

func newSearch(text string) *search {
	return &search{
		secret: newSecret(text), found: Findings{Commonplace: Commonplace(text)},
		words: map[string]bool{}, runs: map[string]place{},
	}
}

func (s *search) expect(words []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, word := range words {
		if _, known := s.words[word]; !known && word != "" && len(word) <= maxWord {
			s.words[word] = false
		}
	}
}

func (s *search) missed(why wording.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found.Partial = why
}

func (s *search) findings(signatures map[string]string, words []string) (Findings, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := s.found
	found.Words = map[string]bool{}
	for _, word := range words {
		seen, known := s.words[word]
		if !known {
			return Findings{}, fmt.Errorf("the log was not watched for %q", word)
		}
		// A word at the very end of a stream still waits for the character after it.
		found.Words[word] = seen ||
			slices.ContainsFunc(s.streams, func(t *stream) bool { return holds(append(t.tail, '\n'), word) })
	}

	labels := map[string]string{}
	for signature, label := range signatures {
		labels[strings.ToLower(signature)] = label
	}
	for signature, at := range s.findSignatures(labels) {
		found.Signatures = append(found.Signatures,
			SignatureHit{s.hit(at, "[signature "+signature[:8]+"…]"), labels[signature]})
	}
	slices.SortFunc(found.Signatures, func(a, b SignatureHit) int {
		return cmp.Or(a.Line-b.Line, len(a.Excerpt)-len(b.Excerpt), cmp.Compare(a.Label, b.Label))
	})
	return found, nil
}

func (s *search) hit(at place, mark string) Hit {
	return Hit{Log: s.name, Line: at.line, Excerpt: s.secret.excerpt(at.before, mark)}
}

// stream is one sequence of bytes, such as one file. It keeps its last bytes, so that a find may span two writes.
type stream struct {
	search *search
	tail   []byte
	// line is the start of the line that the stream ends in.
	line []byte
	// run is what the stream ends in, as far as it may be part of a signature.
	run   []byte
	runAt place
}

func (s *search) newStream() *stream {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := &stream{search: s, tail: []byte{'\n'}}
	s.streams = append(s.streams, t)
	return t
}

func (t *stream) add(text []byte) {
	s := t.search
	// NULs are the holes that truncation leaves in a file, and every other byte of ASCII in UTF-16.
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found.Bytes += int64(len(text))
	window, fresh := append(t.tail, text...), len(t.tail)
	firstLine := s.lines - bytes.Count(t.tail, []byte{'\n'}) + 1
	placeOf := func(at int) place {
		return place{firstLine + bytes.Count(window[:at], []byte{'\n'}), lineBefore(window[:at])}
	}

	if s.found.Secret == nil {
		if at, form := s.secret.find(window); at >= 0 {
			s.found.Secret = &SecretHit{s.hit(placeOf(at), "[the secret]"), form}
		}
	}
	if at, piece := s.secret.longestPiece(window); piece != nil &&
		(s.found.Piece == nil || utf8.RuneCount(piece) > s.found.Piece.Length) {
		s.found.Piece = &PieceHit{
			s.hit(placeOf(at), "[part of the secret]"), utf8.RuneCount(piece), utf8.RuneCount(s.secret.text),
		}
	}
	for word, seen := range s.words {
		if !seen && holds(window[max(0, fresh-len(word)-1):], word) {
			s.words[word] = true
		}
	}
	t.collectErrors(text, s.lines+1)
	t.collectRuns(window, fresh)

	keep := max(s.secret.longestForm(), maxWord) + 2*excerptLength
	t.tail = window[:copy(window, window[max(0, len(window)-keep):])]
}

// endLine closes a line that broke off, so that what follows is not taken for its rest.
func (t *stream) endLine() {
	t.search.mu.Lock()
	open := t.tail[len(t.tail)-1] != '\n'
	if open {
		t.search.found.Bytes-- // the newline is not the log's
	}
	t.search.mu.Unlock()
	if open {
		t.add([]byte{'\n'})
	}
}

// end lets go of the stream.
func (t *stream) end() {
	t.endLine()
	s := t.search
	s.mu.Lock()
	defer s.mu.Unlock()
	s.streams = slices.DeleteFunc(s.streams, func(other *stream) bool { return other == t })
}

// holds looks for the word between two other characters, and not as part of a longer number.
func holds(text []byte, word string) bool {
	for from := 1; from < len(text); from++ {
		i := bytes.Index(text[from:len(text)-1], []byte(word))
		if i < 0 {
			return false
		}
		from += i
		end := from + len(word)
		if longer := isDigit(text[from-1]) && isDigit(text[from]) || isDigit(text[end-1]) && isDigit(text[end]); !longer {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
