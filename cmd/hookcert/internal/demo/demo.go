// Package demo runs the reference partner as a process of its own, so that it can really be killed.
package demo

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/loopback"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// SupervisedFlag makes hookcert partner ignore Ctrl-C and end when its standard input closes,
// so that it outlives the demo's clean-up but never the demo.
const SupervisedFlag = "supervised"

// Partner is a running reference partner, with its database and log in a temporary folder.
type Partner struct {
	secret, dir  string
	address, api string
	flags        []string
	process      *exec.Cmd
	client       *http.Client
	// second is another instance on the same database, if a defect needs one.
	second *Partner
}

// Start runs this program's partner command. Close the result.
func Start(defects, variations []string) (*Partner, error) {
	api, err := loopback.Reserve()
	if err != nil {
		return nil, fmt.Errorf("the demo needs a port on loopback: %w", err)
	}
	dir, err := os.MkdirTemp("", "hookcert-demo-")
	if err != nil {
		return nil, fmt.Errorf("the demo needs a temporary folder: %w", err)
	}
	p := &Partner{
		secret: rand.Text(), dir: dir, address: "127.0.0.1:0", api: api,
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * sending.Connections}},
	}
	for _, name := range defects {
		p.flags = append(p.flags, "--defect="+name)
	}
	for _, name := range variations {
		p.flags = append(p.flags, "--variation="+name)
	}
	if p.has("nonce-kept-one-window") {
		p.flags = append(p.flags, "--window="+shortWindow.String())
	}
	if p.has("lock-per-process") {
		p.second = new(*p)
	}
	if err := p.start(); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Aim points config at the partner, with all that the five depths need.
func (p *Partner) Aim(config *target.Config) (err error) {
	base := "http://" + p.address
	config.URL, config.Secret, config.APIListen = base+"/webhook", p.secret, p.api
	config.ReceiverLog, config.JournalDir = filepath.Join(p.dir, "partner.log"), p.dir
	config.Restart = func(context.Context) error { p.kill(); return p.start() }
	config.Outage, config.Recover = p.outage(http.MethodPut), p.outage(http.MethodDelete)
	p.supply(config)
	config.Probe, err = probe.Native(base+"/probe", p.client)
	return err
}

func (p *Partner) start() error {
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("the demo cannot find its own program: %w", err)
	}
	cmd := exec.Command(program, append([]string{
		"partner", "--" + SupervisedFlag, "--listen", p.address, "--api-url", "http://" + p.api, "--db", "partner.db",
		"--log", "partner.log",
	}, p.flags...)...)
	// The user's own hookcert.yaml and HOOKCERT_ variables describe another receiver.
	cmd.Dir = p.dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(strings.ToUpper(variable), "HOOKCERT_")
	}), "HOOKCERT_SECRET="+p.secret)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	// cmd keeps the input open until Wait.
	_, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("the demo cannot start its partner: %w", err)
	}
	p.process = cmd

	line, _ := bufio.NewReader(stdout).ReadString('\n') // an error leaves no such line
	address, listening := strings.CutPrefix(strings.TrimSpace(line), "listening on http://")
	if !listening {
		p.kill()
		if said, ok := strings.CutPrefix(strings.TrimSpace(complaint.String()), "hookcert: "); ok {
			return errors.New(said)
		}
		return fmt.Errorf("the demo's partner ended as it started (%s)", cmd.ProcessState)
	}
	// After a kill the address is the same, and others may be reading it.
	if p.address != address {
		p.address = address
	}
	if p.second != nil {
		return p.second.start()
	}
	return nil
}

func (p *Partner) kill() {
	if p.second != nil {
		p.second.kill()
	}
	if p.process != nil {
		_ = p.process.Process.Kill() // it may have ended by itself
		_ = p.process.Wait()
		p.process = nil
	}
	p.client.CloseIdleConnections()
}

func (p *Partner) outage(method string) target.Command {
	return func(ctx context.Context) error {
		for instance := p; instance != nil; instance = instance.second {
			response, err := instance.call(ctx, method, "/outage")
			if err != nil {
				return err
			}
			response.Body.Close()
		}
		return nil
	}
}

func (p *Partner) call(ctx context.Context, method, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+p.address+path, nil)
	if err != nil {
		return nil, err
	}
	return p.client.Do(request)
}

// Close kills the partner and removes its files.
func (p *Partner) Close() {
	p.kill()
	_ = os.RemoveAll(p.dir) // the system clears its temporary folder in the end
}
