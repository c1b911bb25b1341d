// Package logwatch searches what a receiver adds to its log for the secret, signatures and order numbers.
package logwatch

import (
	"context"
	"errors"
	"sync"
)

// Source is a file that the receiver appends to, or a shell command that prints the log. Set one.
type Source struct{ File, Command string }

// Hit is a place in the added log.
type Hit struct {
	// Line counts from the first added line, which is 1.
	Line int
	// Excerpt is the end of what stands before the find on its line, and a mark in the find's place.
	// It never holds the secret or a whole signature.
	Excerpt string
}

// SecretHit is the first place that holds the secret.
type SecretHit struct {
	Hit
	// Form completes "the secret appears ...", as in "as it is" or "in base64".
	Form string
}

// PieceHit is the longest piece of the secret.
type PieceHit struct {
	Hit
	// Length and Of count the characters of the piece and of the secret.
	Length, Of int
}

// SignatureHit is the first place that holds one signature whole.
type SignatureHit struct {
	Hit
	Label string
}

// Findings covers all that was added since Start.
type Findings struct {
	Bytes int64
	// Secret is nil if it was not found.
	Secret *SecretHit
	// Piece is nil unless one has 16 characters or more, or half of the secret and 8 or more.
	Piece *PieceHit
	// Commonplace means that the secret is a short word or number, which a log may hold by chance.
	Commonplace bool
	// Signatures is in the order of the log.
	Signatures []SignatureHit
	// Words says for each word that was asked for whether it appears.
	Words map[string]bool
	// Partial says why some of what was added may not have been searched. What was found still stands.
	Partial string
}

// reader brings a source's new text to the search.
type reader interface {
	drain(ctx context.Context) error
	close()
}

// Watcher follows one log. It is safe for concurrent use.
type Watcher struct {
	search *search
	mu     sync.Mutex
	reader reader
}

// Start marks where the log ends now; only what is added counts. ctx limits the start alone, and Close ends the watch.
func Start(ctx context.Context, source Source, secret string) (*Watcher, error) {
	if secret == "" || (source.File == "") == (source.Command == "") {
		return nil, errors.New("watching a log needs the secret, and either --receiver-log or --receiver-log-cmd")
	}
	w := &Watcher{search: newSearch(secret)}
	var err error
	if source.File != "" {
		w.reader, err = followFile(source.File, w.search)
	} else {
		w.reader, err = startCommand(ctx, source.Command, w.search, usualPatience)
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Expect names words that Look will be asked for. Call it before they can be logged.
// A word that starts or ends with a digit does not count inside a longer number.
func (w *Watcher) Expect(words ...string) { w.search.expect(words) }

// Look reads what the log holds by now. signatures maps each signature, 64 hex digits, to a label for it.
// Every word must have been given to Expect.
func (w *Watcher) Look(ctx context.Context, signatures map[string]string, words []string) (Findings, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.reader.drain(ctx); err != nil {
		return Findings{}, err
	}
	return w.search.findings(signatures, words)
}

// Close stops reading, and ends the command and all that it started.
func (w *Watcher) Close() { w.reader.close() }
