package edge

import (
	"context"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/treeling-mt/treeling/core"
)

// Lazy returns Models that opens each model when it is first needed, once, and keeps it.
func Lazy(openers map[Pair]func() (*core.Translator, error)) Models {
	models := lazyModels{}
	for pair, open := range openers {
		models[pair] = sync.OnceValues(open)
	}
	return models
}

type lazyModels map[Pair]func() (*core.Translator, error)

func (m lazyModels) Pairs() []Pair { return slices.Collect(maps.Keys(m)) }

func (m lazyModels) Translator(_ context.Context, p Pair) (*core.Translator, error) { return m[p]() }

// Serve answers on a listener until ctx ends. Then it takes no more requests, and finishes those that it has.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	const answerWithin, sendWithin = time.Minute, 30 * time.Second
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ctx, cancel := context.WithTimeout(r.Context(), answerWithin)
			defer cancel()
			handler.ServeHTTP(w, r.WithContext(ctx))
		}),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       sendWithin,
		WriteTimeout:      answerWithin + sendWithin,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx)) // the timeouts bound the wait
	}
}
