//go:build unix

// Command server compares `treeling serve`, under many clients, with the library on the same sentences.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/models/folder"
)

const clients, rounds = 64, 10

var (
	binary   = flag.String("binary", "bin/treeling", "the command that serves")
	corpus   = flag.String("corpus", "../shared/data/es-en/test/flores.es.gz", "Spanish sentences, one a request")
	requests = flag.Int("requests", 100_000, "how many to send")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// A cost is the time that some sentences took.
type cost struct {
	sentences int
	wall, cpu time.Duration
}

// add does n sentences on some goroutines.
func (c *cost) add(n, goroutines int, do func(i int) error) error {
	var next atomic.Int64
	var group errgroup.Group
	start := time.Now()
	for range goroutines {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	c.sentences, c.wall = c.sentences+n, c.wall+time.Since(start)
	return err
}

func (c *cost) rate(spent time.Duration) float64 { return float64(c.sentences) / spent.Seconds() }

func run() error {
	lines, err := files.Lines(*corpus)
	if err != nil {
		return err
	}
	model, err := folder.Open("models/es-en")
	if err != nil {
		return err
	}
	translator, err := core.Open(model.Read)
	if err != nil {
		return err
	}
	server, url, err := startServer()
	if err != nil {
		return err
	}
	defer func() { _ = server.Process.Kill() }()

	bodies, wanted := make([][]byte, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		bodies[i], _ = json.Marshal(map[string]string{"q": line, "source": "es", "target": "en"})
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	var library, served cost
	var memory []string
	// The two take turns, so that other load on the machine falls on both.
	for range rounds {
		before := ownCPU()
		if err := library.add(len(lines), runtime.GOMAXPROCS(0), func(i int) (err error) {
			wanted[i], err = translator.Translate(lines[i], core.Options{})
			return err
		}); err != nil {
			return err
		}
		library.cpu += ownCPU() - before
		first := served.sentences
		if err := served.add(*requests/rounds, clients, func(i int) error {
			i = (first + i) % len(lines)
			return check(client, url, bodies[i], wanted[i])
		}); err != nil {
			return err
		}
		memory = append(memory, residentMiB(server.Process.Pid))
	}
	client.CloseIdleConnections()
	if err := server.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	if err := server.Wait(); err != nil {
		return err
	}
	served.cpu = server.ProcessState.UserTime() + server.ProcessState.SystemTime()

	fmt.Printf("\nThe server: %d requests of one sentence from %d clients, every answer checked\n\n", served.sentences, clients)
	fmt.Println("| sentences | library | server | share |\n| --- | --- | --- | --- |")
	row := func(name string, a, b float64) { fmt.Printf("| %s | %.0f | %.0f | %.0f%% |\n", name, a, b, 100*b/a) }
	row("a second, the clients on the same cores", library.rate(library.wall), served.rate(served.wall))
	row("a second of its own CPU time", library.rate(library.cpu), served.rate(served.cpu))
	fmt.Printf("\nResident MiB after each tenth: %s\n", strings.Join(memory, ", "))
	return nil
}

func startServer() (server *exec.Cmd, url string, err error) {
	server = exec.Command(*binary, "serve", "--addr", "127.0.0.1:0")
	server.Stderr = os.Stderr
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err == nil {
		_, err = fmt.Fscanf(output, "listening on %s", &url)
	}
	return server, url + "/translate", err
}

func check(client *http.Client, url string, body []byte, want string) error {
	response, err := client.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ TranslatedText, Error string }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if reply.TranslatedText != want {
		return fmt.Errorf("%s: got %+v, want %q", response.Status, reply, want)
	}
	return nil
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func residentMiB(pid int) string {
	output, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	kib, err := strconv.Atoi(strings.TrimSpace(string(output)))
	if err != nil {
		return "not measured"
	}
	return strconv.Itoa(kib >> 10)
}
