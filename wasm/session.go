package wasm

import (
	"cmp"
	"errors"
	"sync"
)

// A session keeps a model open in an instance, and in a new one after a trap.
type session struct {
	module *Module
	read   func(name string) ([]byte, error)

	mutex    sync.Mutex
	instance *instance // nil once closed
}

func (s *session) open() ([]string, error) {
	in, err := s.module.start()
	if err != nil {
		return nil, err
	}
	reply, err := s.load(in)
	if err != nil {
		in.close()
		return nil, err
	}
	s.instance = in
	return reply, nil
}

// load opens the model over and over, until the module wants no blob that can be had.
func (s *session) load(in *instance) ([]string, error) {
	unreadable := map[string]error{}
	for {
		reply, failure := in.call("open")
		if in.module.IsClosed() {
			return nil, failure
		}
		wanted, err := in.call("wanted")
		if err != nil {
			return nil, err
		}
		supplied := false
		for _, name := range wanted {
			if unreadable[name] != nil {
				continue
			}
			var blob []byte
			if blob, unreadable[name] = s.read(name); unreadable[name] != nil {
				continue
			}
			if err := in.supply(name, blob); err != nil {
				return nil, err
			}
			supplied = true
		}
		if supplied {
			continue
		}
		if failure != nil && len(wanted) > 0 {
			// The reader knows the path and the cause; the module only missed a blob.
			return nil, cmp.Or(unreadable[wanted[len(wanted)-1]], failure)
		}
		return reply, failure
	}
}

func (s *session) call(name, settings string, inputs ...string) ([]string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance == nil {
		return nil, errors.New("the model has been closed")
	}
	if s.instance.module.IsClosed() {
		if _, err := s.open(); err != nil {
			return nil, err
		}
	}
	return s.instance.call(name, append([]string{settings}, inputs...)...)
}

// Memory is the size of the instance's memory in bytes. It never shrinks.
func (s *session) Memory() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance == nil {
		return 0
	}
	return int(s.instance.module.Memory().Size())
}

// Close frees the model. Later calls fail.
func (s *session) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance != nil {
		s.instance.close()
		s.instance = nil
	}
}
