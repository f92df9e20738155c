package lab

import (
	"runtime"
	"sync"
)

// lab-shell.test.js lays this file over package lab, for calls that misbehave on request.
func init() {
	var held [][]byte
	handle("panic", func(*Call, any) (any, error) { panic("on request") })
	handle("hoard", func(*Call, any) (any, error) {
		for {
			held = append(held, make([]byte, 1<<30))
		}
	})
	handle("spin", func(c *Call, _ any) (any, error) {
		c.Progress("spinning")
		for {
		}
	})
	handle("churn", func(_ *Call, megabytes int) (uint32, error) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range megabytes * 16 {
			held = [][]byte{make([]byte, 1<<16)}
		}
		runtime.ReadMemStats(&after)
		return after.NumGC - before.NumGC, nil
	})
	handle("echo", func(c *Call, text string) (string, error) {
		var group sync.WaitGroup
		for name, content := range c.Files {
			group.Go(func() {
				c.Progress(name)
				c.Attach(name, content)
			})
		}
		group.Wait()
		return text, nil
	})
}
