// Package mirror writes a changed copy of a folder, and never alters the original.
package mirror

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// A Plan lists what is to be copied.
type Plan struct {
	from, to string // as the user named them
	target   string // to, without links
	entries  []entry
}

type entry struct {
	name string // below either folder
	mode fs.FileMode
	err  error
}

// A Change returns what the copy of the file at path is to hold, and names the file in any error.
type Change func(path string) (io.ReadCloser, error)

// New lists the folder from, and refuses a target that overlaps it. It follows only the links that stay
// within the folder: a copy is made to be published, and what lies elsewhere was not meant for that.
func New(from, to string) (*Plan, error) {
	info, err := os.Stat(from)
	if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", from)
	}
	p := &Plan{from: from, to: to}
	if p.target, err = resolve(to); err != nil {
		return nil, fmt.Errorf("%s: %w", to, err)
	}
	origin, err := resolve(from)
	if err != nil {
		return nil, err
	} else if holds(origin, p.target) || holds(p.target, origin) {
		return nil, fmt.Errorf("%s overlaps the input %s: name a folder that is neither in it nor above it", to, from)
	}
	p.list(".", []fs.FileInfo{info})
	return p, nil
}

// source does not clean the path: "link/.." is not ".".
func (p *Plan) source(name string) string {
	if os.IsPathSeparator(p.from[len(p.from)-1]) {
		return p.from + name
	}
	return p.from + string(filepath.Separator) + name
}

func (p *Plan) list(folder string, above []fs.FileInfo) {
	children, err := os.ReadDir(p.source(folder))
	p.entries = append(p.entries, entry{folder, fs.ModeDir, err})
	for _, child := range children {
		if child.Name() == ".git" { // it would publish the history, and ruin a repository in the target
			continue
		}
		name := filepath.Join(folder, child.Name())
		path := p.source(name)
		info, err := os.Stat(path)
		if err == nil && child.Type()&fs.ModeSymlink != 0 {
			err = p.checkWithin(path)
		}
		switch {
		case err != nil:
			p.entries = append(p.entries, entry{err: err})
		case info.Mode().IsRegular():
			p.entries = append(p.entries, entry{name: name, mode: info.Mode()})
		case !info.IsDir():
			p.entries = append(p.entries, entry{err: fmt.Errorf("%s: neither a file nor a folder", path)})
		case slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			p.entries = append(p.entries, entry{err: fmt.Errorf("%s: a link to a folder that holds it", path)})
		default:
			p.list(name, append(above, info))
		}
	}
}

func (p *Plan) checkWithin(link string) error {
	path, err := resolve(link)
	if err == nil && !holds(p.from, path) {
		return fmt.Errorf("%s: a link that leads out of %s: copy its files in if they are to be published", link, p.from)
	}
	return err
}

// holds compares files and not names, which may differ in letter case or by a mount.
func holds(folder, path string) bool {
	outer, err := os.Stat(folder)
	for err == nil {
		if info, err := os.Stat(path); err == nil && os.SameFile(outer, info) {
			return true
		} else if path == filepath.Dir(path) {
			break
		}
		path = filepath.Dir(path)
	}
	return false
}

// resolve makes a path absolute and free of links. Its end need not exist.
func resolve(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = here + string(filepath.Separator) + path
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	parent, name := filepath.Split(path)
	if parent = parent[:max(len(parent)-1, 0)]; len(parent) <= len(filepath.VolumeName(path)) {
		return filepath.Clean(path), nil
	}
	if parent, err = resolve(parent); err != nil {
		return "", err
	}
	path = filepath.Join(parent, name)
	if resolved, err := filepath.EvalSymlinks(path); err == nil { // after "absent/..", names exist again
		return resolved, nil
	}
	return path, nil
}

// Write makes the copy, with each of changes at work on one file at a time.
// It goes on past files that fail, and returns their errors in order of name.
func (p *Plan) Write(changes []Change) (failures []error, err error) {
	if err := os.MkdirAll(p.target, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(p.target) // so that no link in it leads a write elsewhere
	if err != nil {
		return nil, err
	}
	defer root.Close()
	idle := make(chan Change, len(changes))
	for _, change := range changes {
		idle <- change
	}
	var jobs sync.WaitGroup
	failures = make([]error, len(p.entries))
	for i, e := range p.entries {
		switch {
		case e.err != nil:
			failures[i] = e.err
		case e.mode.IsDir():
			failures[i] = p.inTarget(e, root.MkdirAll(e.name, 0o777))
		default:
			change := <-idle
			jobs.Go(func() {
				failures[i] = p.copy(root, e, change)
				idle <- change
			})
		}
	}
	jobs.Wait()
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil }), nil
}

// copy renames a new file into place: the old one may be a link, hard or soft, to the original.
func (p *Plan) copy(root *os.Root, e entry, change Change) error {
	content, err := change(p.source(e.name))
	if err != nil {
		return err
	}
	defer content.Close()
	draft := filepath.Join(filepath.Dir(e.name), "."+rand.Text())
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, e.mode.Perm())
	if err != nil {
		return p.inTarget(e, err)
	}
	_, err = io.Copy(file, content)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = root.Rename(draft, e.name)
	}
	if err != nil {
		_ = root.Remove(draft)
	}
	return p.inTarget(e, err)
}

func (p *Plan) inTarget(e entry, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", filepath.Join(p.to, e.name), cmp.Or(errors.Unwrap(err), err))
}
