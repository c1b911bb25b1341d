// Package logwatch searches what a receiver adds to its log for the secret, signatures and order numbers.
package logwatch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/target"
)

// Source names the logs to watch: files that the receiver appends to, and shell commands that print a log.
type Source struct {
	File, Command string
	// MoreFiles and MoreCommands are watched beside those two.
	MoreFiles, MoreCommands []string

	redactor *credentials.Redactor
	// searcher stands in for the files and commands, if there are none.
	searcher optional.LogSearcher
}

// SourceOf returns all the logs that a run was given. What is quoted from them hides the run's credentials.
func SourceOf(c target.Config) Source {
	source := Source{c.ReceiverLog, c.ReceiverLogCmd, c.MoreReceiverLogs, c.MoreReceiverLogCmds, redact.For(c), nil}
	if searcher, ok := c.Probe.(optional.LogSearcher); ok && source.Empty() && c.Probe.Offers(optional.SearchLog) {
		source.searcher = searcher
	}
	return source
}

// Empty says whether there is no log to watch.
func (s Source) Empty() bool { return len(s.files())+len(s.commands()) == 0 && s.searcher == nil }

func (s Source) files() []string    { return distinct(s.File, s.MoreFiles) }
func (s Source) commands() []string { return distinct(s.Command, s.MoreCommands) }

func distinct(first string, more []string) (all []string) {
	for _, name := range append([]string{first}, more...) {
		if name != "" && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// Hit is a place in the added log.
type Hit struct {
	// Log is the file's path or the command, safe to show. It is empty for the log behind a relay.
	Log string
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
	// Signatures is in the order of the logs, and of the lines in each.
	Signatures []SignatureHit
	// Words says for each word that was asked for whether it appears.
	Words map[string]bool
	// Unsearched lists the words that a relay would not search for. They say nothing about the log.
	Unsearched []string
	// Partial says why some of what was added may not have been searched. What was found still stands.
	Partial wording.Message
}

// reader brings a source's new text to the search.
type reader interface {
	drain(ctx context.Context) error
	close()
}

// Watcher follows the logs of a Source. It is safe for concurrent use.
type Watcher struct {
	mu     sync.Mutex
	logs   []*watched
	remote *remote
}

type watched struct {
	search *search
	reader reader
}

// Start marks where the logs end now; only what is added counts. ctx limits the start alone, and Close ends the watch.
func Start(ctx context.Context, source Source, secret string) (*Watcher, error) {
	if secret == "" || source.Empty() {
		return nil, errors.New("watching a log needs the secret, and --receiver-log or --receiver-log-cmd")
	}
	if source.searcher != nil {
		log, err := source.searcher.MarkLog(ctx, secret)
		if err != nil {
			return nil, err
		}
		return &Watcher{remote: &remote{log: log, secret: secret, redactor: source.redactor}}, nil
	}
	w, files := &Watcher{}, source.files()
	var starts errgroup.Group
	for i, name := range append(files, source.commands()...) {
		log := &watched{search: newSearch(secret)}
		log.search.secret.redactor = cmp.Or(source.redactor, log.search.secret.redactor)
		log.search.name = log.search.secret.redactor.Clean(name, excerptLength)
		w.logs = append(w.logs, log)
		starts.Go(func() error {
			if i < len(files) {
				return log.start(followFile(name, log.search))
			}
			return log.start(startCommand(ctx, name, log.search, usualPatience))
		})
	}
	if err := starts.Wait(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (l *watched) start(r reader, err error) error {
	if err == nil {
		l.reader = r
	}
	return err
}

// Expect names words that Look will be asked for. Call it before they can be logged.
// A word that starts or ends with a digit does not count inside a longer number.
func (w *Watcher) Expect(words ...string) {
	if w.remote != nil {
		w.remote.expect(words)
	}
	for _, log := range w.logs {
		log.search.expect(words)
	}
}

// Look reads what the logs hold by now. signatures maps each signature, 64 hex digits, to a label for it;
// it is found in hex and in base64.
// Every word must have been given to Expect; it counts as seen if any log holds it.
func (w *Watcher) Look(ctx context.Context, signatures map[string]string, words []string) (Findings, error) {
	if w.remote != nil {
		return w.remote.look(ctx, signatures, words)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	each := make([]Findings, len(w.logs))
	var looks errgroup.Group
	for i, log := range w.logs {
		looks.Go(func() (err error) {
			if err = log.reader.drain(ctx); err == nil {
				each[i], err = log.search.findings(signatures, words)
			}
			return err
		})
	}
	if err := looks.Wait(); err != nil {
		return Findings{}, err
	}
	for _, other := range each[1:] {
		each[0].add(other)
	}
	return each[0], nil
}

func (f *Findings) add(other Findings) {
	f.Bytes += other.Bytes
	f.Secret, f.Partial = cmp.Or(f.Secret, other.Secret), wording.First(f.Partial, other.Partial)
	if f.Piece == nil || other.Piece != nil && other.Piece.Length > f.Piece.Length {
		f.Piece = other.Piece
	}
	f.Signatures = append(f.Signatures, other.Signatures...)
	for word, seen := range other.Words {
		f.Words[word] = f.Words[word] || seen
	}
}

// Close stops reading, and ends the commands and all that they started.
func (w *Watcher) Close() {
	if w.remote != nil {
		w.remote.log.Close()
	}
	for _, log := range w.logs {
		if log.reader != nil {
			log.reader.close()
		}
	}
}
