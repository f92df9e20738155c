package edge

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/treeling-mt/treeling/core"
)

// pipes is a listener in memory, so that the server can run on the made-up clock of synctest.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.UnixAddr{} }

// stalled has a model that never arrives.
type stalled struct{}

func (stalled) Pairs() []Pair { return []Pair{esEn} }

func (stalled) Translator(ctx context.Context, _ Pair) (*core.Translator, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

// sendTo starts a server and sends it some bytes. stop returns once the server has.
func sendTo(t *testing.T, sent string) (client net.Conn, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	listener, served := make(pipes), make(chan error)
	go func() { served <- Serve(ctx, listener, NewHandler(stalled{}, Options{})) }()
	client, server := net.Pipe()
	listener <- server
	go func() { _, _ = io.WriteString(client, sent) }() // the server may hang up first
	synctest.Wait()
	return client, func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	}
}

const (
	form   = "q=Hola&source=es&target=en"
	health = "GET /health HTTP/1.1\r\nHost: a\r\n\r\n"
)

var head = fmt.Sprintf("POST /translate HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n", formType, len(form))

func TestNoConnectionIsKeptForEver(t *testing.T) {
	for name, c := range map[string]struct {
		sent   string
		status int // 0 for no answer, or any
		closed time.Duration
	}{
		"nothing":          {"", 0, 10 * time.Second},
		"half the headers": {"GET /health HTTP/1.1\r\n", 0, 10 * time.Second},
		"half the body":    {head + form[:9], http.StatusBadRequest, 30 * time.Second},
		"endless work":     {head + form, http.StatusServiceUnavailable, time.Minute},
		"no next request":  {health, http.StatusOK, 2 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			client, stop := sendTo(t, c.sent)
			defer stop()
			defer client.Close()
			_ = client.SetReadDeadline(start.Add(time.Hour))
			answer, _ := io.ReadAll(client)
			if c.status != 0 && !strings.HasPrefix(string(answer), fmt.Sprint("HTTP/1.1 ", c.status)) {
				t.Errorf("%s: got %q, want %d", name, answer, c.status)
			}
			if waited := time.Since(start).Truncate(time.Second); waited != c.closed {
				t.Errorf("%s: closed after %v, want %v", name, waited, c.closed)
			}
		})
	}
}

func TestAClientThatNeverReadsDelaysTheEndOnlySoLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		client, stop := sendTo(t, health)
		defer time.AfterFunc(time.Hour, func() { client.Close() }).Stop()
		stop()
		if waited := time.Since(start).Truncate(time.Second); waited != 90*time.Second {
			t.Errorf("ended after %v", waited)
		}
	})
}
