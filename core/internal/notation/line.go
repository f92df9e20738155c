package notation

import (
	"fmt"
	"strconv"
	"strings"
)

// A Line is what remains to be read of one line. It keeps its first error, and is at the end from then on.
type Line struct {
	Rest    string
	Spaces  string // what parts tokens
	Comment byte   // what starts a comment
	Err     error
}

// Fail notes an error, unless there is one.
func (l *Line) Fail(err error) {
	if l.Err == nil {
		l.Rest, l.Err = "", err
	}
}

// More passes spaces and reports whether anything but a comment follows.
func (l *Line) More() bool {
	l.Rest = strings.TrimLeft(l.Rest, l.Spaces)
	return l.Rest != "" && l.Rest[0] != l.Comment
}

// Take returns the next n bytes, and passes them.
func (l *Line) Take(n int) (token string) {
	token, l.Rest = l.Rest[:n], l.Rest[n:]
	return token
}

// Accept takes a token if it comes next.
func (l *Line) Accept(token string) (found bool) {
	if l.More() {
		l.Rest, found = strings.CutPrefix(l.Rest, token)
	}
	return found
}

// Expect takes a token that must come next.
func (l *Line) Expect(token string) {
	if !l.Accept(token) {
		l.Expected(strconv.Quote(token))
	}
}

// Expected fails because something else stands where what should.
func (l *Line) Expected(what string) {
	if l.More() {
		l.Fail(fmt.Errorf("expected %s, not %.30q", what, l.Rest))
	} else {
		l.Fail(fmt.Errorf("expected %s, but the line ends", what))
	}
}
