package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/edge"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/models"
)

func init() {
	var address string
	var dirs []string
	cmd := &cobra.Command{
		Use:     "serve [--addr HOST:PORT] [--model DIR]...",
		Short:   "Answer LibreTranslate's HTTP API",
		Example: "  treeling serve &\n  curl -d 'q=Hola, mundo' -d source=es -d target=en http://127.0.0.1:5000/translate",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return serve(cmd, address, dirs) },
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:5000", "the `host:port` to listen on; port 0 takes a free one")
	cmd.Flags().StringArrayVar(&dirs, "model", nil, "a model's `folder`, which adds its pair or replaces the built-in model of it")
	root.AddCommand(cmd)
}

func serve(cmd *cobra.Command, address string, dirs []string) error {
	if _, _, err := net.SplitHostPort(address); err != nil { // net.Listen would take "" for every interface
		return fmt.Errorf("--addr is HOST:PORT, such as 127.0.0.1:5000, not %q", address)
	}
	served, err := servedModels(dirs)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	logger := log.New(cmd.ErrOrStderr(), "", log.LstdFlags)
	fmt.Fprintf(cmd.OutOrStdout(), "listening on http://%s\n", listener.Addr())
	return edge.Serve(ctx, listener, edge.NewHandler(served, edge.Options{Log: func(line string) { logger.Print(line) }}))
}

// servedModels opens the folders at once, so that a faulty one stops the start, and leaves the built-in models for later.
func servedModels(dirs []string) (edge.Models, error) {
	openers := map[edge.Pair]func() (*core.Translator, error){}
	for _, name := range models.Pairs() {
		from, to, _ := strings.Cut(name, "-")
		openers[edge.Pair{From: from, To: to}] = func() (*core.Translator, error) {
			model, err := engine.BuiltIn(from, to)
			if err != nil {
				return nil, err
			}
			return core.Open(model.Read) // not model.Open, whose pause of the collector must not overlap another
		}
	}
	taken := map[edge.Pair]string{}
	for _, dir := range dirs {
		model, err := engine.InFolder(dir)
		if err != nil {
			return nil, err
		}
		translator, err := model.Open()
		if err != nil {
			return nil, err
		}
		from, to := translator.Languages()
		if from == "" {
			return nil, fmt.Errorf("%s: %w", dir, core.ErrNoLanguages)
		}
		pair := edge.Pair{From: usualSpelling(from), To: usualSpelling(to)}
		if other, ok := taken[pair]; ok {
			return nil, fmt.Errorf("%s and %s are both models of %s: give one", other, dir, pair)
		}
		taken[pair], openers[pair] = dir, func() (*core.Translator, error) { return translator, nil }
	}
	return edge.Lazy(openers), nil
}

// usualSpelling turns FR and pt_br into fr and pt-BR, which every host takes.
func usualSpelling(tag string) string {
	if parsed, err := language.Raw.Parse(tag); err == nil && len(parsed.String()) == len(tag) { // spa is not renamed es
		return parsed.String()
	}
	return tag
}
