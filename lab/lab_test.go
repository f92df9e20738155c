package lab

import (
	"strings"
	"testing"
)

func TestServeNamesWhatIsWrongWithACall(t *testing.T) {
	handle("test.double", func(_ *Call, n int) (int, error) { return 2 * n, nil })
	if reply, err := Serve("test.double", []byte("21"), &Call{}); err != nil || string(reply) != "42" {
		t.Errorf("got %s, %v", reply, err)
	}
	for name, want := range map[string]string{"test.double": "the request to test.double", "absent": `no call "absent"`} {
		if _, err := Serve(name, []byte("{"), &Call{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
