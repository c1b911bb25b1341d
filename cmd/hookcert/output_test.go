package main

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressInAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		p := newProgress(&out)
		p.Update("overtaken")
		p.Update("2 of 9\x1b[2J")
		time.Sleep(11 * time.Second)
		p.Update("never shown")
		p.Done()
		p.Done()
		time.Sleep(time.Minute)
		if got := out.String(); got != `2 of 9\u001b[2J`+"\n" {
			t.Errorf("got %q", got)
		}
	})
}
