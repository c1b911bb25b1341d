package logwatch

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"regexp"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/process"
	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/wording"
)

// patience says how long a command is waited for.
type patience struct {
	// A run has printed the log's past once it gives less than a trickle in one lull.
	lull time.Duration
	// follower is the wait for the first output of a command that has a follow option.
	follower time.Duration
	// exit is the wait for any other command to exit, before it is taken to follow the log too.
	exit time.Duration
	// limit is the longest wait of all.
	limit time.Duration
}

var usualPatience = patience{
	lull: 400 * time.Millisecond, follower: 3 * time.Second, exit: 5 * time.Second, limit: 30 * time.Second,
}

const trickle = 32 << 10

// followOption looks for -f and its like, but not for the -f FILE of docker compose.
var followOption = regexp.MustCompile(`(logs?|tail|journalctl)\b.*\s(-[a-z]*[fF][a-z0-9]*|--follow\S*)(\s|$|['"])`)

// commandReader runs a command once if it follows the log, and else again for each look.
type commandReader struct {
	command  string
	search   *search
	patience patience
	outputs  [2]*output
	ctx      context.Context
	stop     context.CancelFunc
	runs     sync.WaitGroup

	follows bool
	run     *run
}

type run struct {
	kill context.CancelFunc
	// err is set once done is closed.
	done chan struct{}
	err  error
	// abandoned means that the run's output was not taken as the log's new state.
	abandoned bool
}

func (r *run) ended() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

func startCommand(ctx context.Context, command string, search *search, patience patience) (*commandReader, error) {
	r := &commandReader{command: command, search: search, patience: patience, follows: true}
	r.ctx, r.stop = context.WithCancel(context.Background())
	for i := range r.outputs {
		r.outputs[i] = &output{stream: search.newStream(), muted: true}
	}
	if err := r.runAgain(ctx); err != nil {
		r.close()
		return nil, err
	}
	r.follows = !r.run.ended()
	return r, nil
}

func (r *commandReader) drain(ctx context.Context) error {
	if !r.run.ended() {
		// What is busy for this long is busy with lines that came after the look began.
		if err := r.await(ctx, r.patience.follower, func(_ time.Duration, quiet bool) bool { return quiet }); err != nil {
			return err
		}
	}
	ended := r.run.ended()
	r.catchUp()
	// A follower also ends when the receiver is restarted.
	if ended {
		return r.runAgain(ctx)
	}
	if r.received() == 0 {
		return phrased.Error("error.log-command-silent")
	}
	return nil
}

// runAgain starts the command and waits until it has printed all that the log holds.
func (r *commandReader) runAgain(ctx context.Context) error {
	hinted, begun, caughtUp := followOption.MatchString(r.command), false, false
	before, _, _ := r.outputs[0].state()
	r.launch()
	err := r.await(ctx, r.patience.limit, func(waited time.Duration, quiet bool) bool {
		caughtUp = r.follows && quiet && (waited >= r.patience.exit || hinted && (begun || waited >= r.patience.follower))
		// Standard error is no sign that the log has begun: tools warn there before they connect.
		received, _, _ := r.outputs[0].state()
		begun = received > before
		return caughtUp
	})
	_, stdout, stdoutOverflow := r.outputs[0].state()
	_, stderr, stderrOverflow := r.outputs[1].state()
	switch {
	case err != nil:
	case stdoutOverflow || stderrOverflow:
		err = phrased.Error("error.log-command", errTooManyLines)
	case r.run.ended() && errors.Is(r.run.err, process.ErrPrompt):
		err = phrased.Error("error.log-command-failed", r.run.err)
	case r.run.ended() && r.run.err != nil:
		err = phrased.Error("error.log-command-failed-saying", r.run.err,
			r.search.secret.excerpt(cmp.Or(stderr, stdout), ""))
	case !r.run.ended() && !caughtUp:
		err = phrased.Error("error.log-command-slow", r.patience.limit)
	default:
		r.catchUp()
		return nil
	}
	r.run.kill()
	<-r.run.done
	for _, o := range r.outputs {
		o.abandon()
	}
	r.run.abandoned = true
	return err
}

func (r *commandReader) catchUp() {
	if r.run.abandoned {
		return
	}
	again, gone := 0, 0
	for _, o := range r.outputs {
		a, g := o.catchUp()
		again, gone = again+a, gone+g
		if r.run.ended() {
			o.stream.endLine()
		}
	}
	if again == 0 && gone > 0 {
		r.search.missed(wording.Say("seen.log-lines-missed"))
	}
}

func (r *commandReader) launch() {
	ctx, kill := context.WithCancel(r.ctx)
	current := &run{kill: kill, done: make(chan struct{})}
	r.run = current
	cmd := process.Shell(ctx, r.command)
	cmd.Stdout, cmd.Stderr = r.outputs[0], r.outputs[1]
	cmd.WaitDelay = r.patience.follower
	for _, o := range r.outputs {
		o.begin()
	}
	r.runs.Go(func() {
		defer close(current.done)
		defer kill()
		if current.err = process.Run(cmd); cmd.Process != nil {
			_ = cmd.Cancel() // ends what the shell put in the background, if anything
		}
		if errors.Is(current.err, exec.ErrWaitDelay) {
			current.err = phrased.Error("error.process-left-behind")
		}
	})
}

// await returns when the run ends, when the limit is up, or when enough says so; it is asked after each lull.
func (r *commandReader) await(
	ctx context.Context, limit time.Duration, enough func(waited time.Duration, quiet bool) bool,
) error {
	for start := time.Now(); time.Since(start) < limit; {
		before := r.received()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-r.run.done:
			return nil
		case <-time.After(r.patience.lull):
		}
		if enough(time.Since(start), r.received()-before < trickle) {
			break
		}
	}
	return nil
}

func (r *commandReader) received() int64 {
	stdout, _, _ := r.outputs[0].state()
	stderr, _, _ := r.outputs[1].state()
	return stdout + stderr
}

func (r *commandReader) close() {
	r.stop()
	r.runs.Wait()
}
