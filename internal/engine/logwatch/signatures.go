package logwatch

import (
	"encoding/base64"
	"encoding/hex"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/wording"
)

const (
	signatureLength = 64
	// shortestForm is a signature's bytes in base64, less the characters that they share with their neighbours.
	shortestForm = 42
	// longestForm is more than its hex digits take in base64, with a few escapes.
	longestForm = 128
	// maxRunBytes limits the memory for runs, which wait until the signatures are known.
	maxRunBytes = 24 << 20
	runCost     = 64
	// A longer run is stored in overlapping parts.
	maxRun = 4096
)

// unescape gives base64 one alphabet, and undoes the escapes of JSON and URLs.
var unescape = strings.NewReplacer("-", "+", "_", "/", `\/`, "/", `\u002B`, "+", `\u002b`, "+", "%2B", "+",
	"%2b", "+", "%2F", "/", "%2f", "/")

// inRun says whether c may be part of a signature in hex or in base64.
func inRun(c byte) bool {
	lower := c | 0x20
	return isDigit(c) || 'a' <= lower && lower <= 'z' || strings.IndexByte(`+/-_%\`, c) >= 0
}

// collectRuns stores the long runs of such characters from window[fresh:] on, and counts the lines.
func (t *stream) collectRuns(window []byte, fresh int) {
	for i := fresh; i < len(window); i++ {
		if c := window[i]; !inRun(c) {
			t.storeRun()
			t.run = t.run[:0]
			if c == '\n' {
				t.search.lines++
			}
			continue
		}
		switch t.run = append(t.run, window[i]); len(t.run) {
		case shortestForm:
			t.runAt = place{t.search.lines + 1, lineBefore(window[:i+1-shortestForm])}
		case maxRun:
			t.storeRun()
			t.run = append(t.run[:0], t.run[maxRun-longestForm:]...)
		}
	}
}

// couldHoldSignature leaves out most paths and ids: base64 has letters of both cases.
func couldHoldSignature(run []byte) bool {
	var lower, upper bool
	digits := 0
	for _, c := range run {
		lower, upper = lower || 'a' <= c && c <= 'z', upper || 'A' <= c && c <= 'Z'
		digits++
		if !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'f') {
			digits = 0
		}
		if lower && upper || digits == signatureLength {
			return true
		}
	}
	return false
}

func (t *stream) storeRun() {
	s := t.search
	if len(t.run) < shortestForm || !couldHoldSignature(t.run) || s.runs[string(t.run)].line != 0 {
		return
	}
	s.runBytes += len(t.run) + len(t.runAt.before) + runCost
	if s.runBytes > maxRunBytes {
		s.found.Partial = wording.Say("seen.log-too-long-to-compare", maxRunBytes>>20)
		return
	}
	s.runs[string(t.run)] = t.runAt
}

// findSignatures returns the first place of each signature, which is in lower case, that the log holds whole.
func (s *search) findSignatures(labels map[string]string) map[string]place {
	// A run has thousands of signatures with nine spellings each, so only a hash of each one's start is kept.
	seed, byStart := maphash.MakeSeed(), map[uint64]string{}
	for signature := range labels {
		for _, text := range base64Spellings(signature) {
			byStart[maphash.String(seed, text[:shortestForm])] = signature
		}
	}
	first := map[string]place{}
	found := func(signature string, at place) {
		if first[signature].line == 0 || at.line < first[signature].line {
			first[signature] = at
		}
	}
	match := func(run string, at place) {
		for rest := strings.ToLower(run); len(rest) >= signatureLength; rest = rest[1:] {
			if _, wanted := labels[rest[:signatureLength]]; wanted {
				found(rest[:signatureLength], at)
			}
		}
		for rest := unescape.Replace(run); len(rest) >= shortestForm; rest = rest[1:] {
			signature, ok := byStart[maphash.String(seed, rest[:shortestForm])]
			if ok && slices.ContainsFunc(base64Spellings(signature), func(text string) bool {
				return strings.HasPrefix(rest, text)
			}) {
				found(signature, at)
			}
		}
	}
	for run, at := range s.runs {
		match(run, at)
	}
	for _, t := range s.streams {
		match(string(t.run), t.runAt)
	}
	return first
}

// base64Spellings lists how the signature's bytes, or its hex digits in either case, may look inside base64.
func base64Spellings(signature string) (all []string) {
	digest, _ := hex.DecodeString(signature) // a signature that is not hex is not found
	for _, data := range [][]byte{digest, []byte(signature), []byte(strings.ToUpper(signature))} {
		all = append(all, credentials.InBase64(base64.RawStdEncoding, data)...)
	}
	return slices.DeleteFunc(all, func(text string) bool { return len(text) < shortestForm })
}
