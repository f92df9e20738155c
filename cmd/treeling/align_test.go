package main

import (
	"strings"
	"testing"
)

func TestAlignReadsBothForms(t *testing.T) {
	gold, long := savedText(t, "0-0 1-1\n"), strings.Repeat("a ", 401)
	for _, paths := range [][]string{
		{savedText(t, "\n"+long+"\nel perro\n"), savedText(t, "\nb\nthe dog\n")},
		{savedText(t, "\r\n"+long+"||| b\r\nel perro ||| the dog\r\n")},
	} {
		stdout, stderr, err := executeAlone(alignCommand(), append(paths, "--gold", gold)...)
		if err != nil || stdout != "\n\n0-0 1-1\n" || !strings.Contains(stderr, "line 2 has no links") || !strings.Contains(stderr, "AER 0.0000") {
			t.Errorf("got %q, %q, %v", stdout, stderr, err)
		}
	}
}

func TestAlignNamesTheBadLine(t *testing.T) {
	for _, bad := range []string{"no bars", "a ||| b ||| c"} {
		path := savedText(t, "a ||| b\n"+bad)
		if _, _, err := executeAlone(alignCommand(), path); err == nil || !strings.HasPrefix(err.Error(), path+": line 2: ") {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}
