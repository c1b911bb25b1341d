package logwatch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
)

const expectTime = 30 * time.Second

// remote is a log that a relay searches. Its finds have a line and a mark, and no text.
type remote struct {
	log      optional.Log
	secret   string
	redactor *credentials.Redactor

	mu sync.Mutex
	// failed is the error of an expect, which makes every later look worthless.
	failed error
}

func (r *remote) expect(words []string) {
	ctx, cancel := context.WithTimeout(context.Background(), expectTime)
	defer cancel()
	err := r.log.Expect(ctx, words)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failed = cmp.Or(r.failed, err)
}

func (r *remote) look(ctx context.Context, signatures map[string]string, words []string) (Findings, error) {
	bare, err := r.log.Look(ctx, slices.Collect(maps.Keys(signatures)), words)
	r.mu.Lock()
	defer r.mu.Unlock()
	err = cmp.Or(r.failed, err)
	if err != nil {
		return Findings{}, err
	}
	hit := func(line int, mark string) Hit {
		return Hit{Line: line, Excerpt: mark}
	}
	found := Findings{Bytes: bare.Bytes, Commonplace: Commonplace(r.secret), Words: map[string]bool{}}
	if bare.SecretLine > 0 {
		found.Secret = &SecretHit{hit(bare.SecretLine, "[the secret]"),
			r.redactor.Clean(bare.SecretForm, excerptLength)}
	}
	if bare.PieceLine > 0 {
		found.Piece = &PieceHit{
			hit(bare.PieceLine, "[part of the secret]"), bare.PieceLength, utf8.RuneCountInString(r.secret),
		}
	}
	for signature, label := range signatures {
		if line := bare.Signatures[signature]; line > 0 {
			found.Signatures = append(found.Signatures, SignatureHit{hit(line, "[signature "+signature[:8]+"…]"), label})
		}
	}
	slices.SortFunc(found.Signatures, func(a, b SignatureHit) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Excerpt, b.Excerpt))
	})
	for _, word := range words {
		seen, searched := bare.Words[word]
		found.Words[word] = seen
		if !searched {
			found.Unsearched = append(found.Unsearched, word)
		}
	}
	if bare.Partial {
		found.Partial = wording.Say("relay-log-partial")
	}
	return found, nil
}
