//go:build wasip1

package guest

import (
	"runtime"
	_ "unsafe" // for linkname
)

// Loading leaves little garbage, yet collecting it costs a third of the time to a
// first translation. So the collector stays off for this many bytes of requests.
const grace = 4 << 10

// GCPercent is low because most of the heap is models, which are no garbage: Go's 100 would reserve as much again.
var GCPercent int32 = 30

var requested int

// This is debug.SetGCPercent, whose package would bring in fmt and os.
//
//go:linkname setGCPercent runtime/debug.setGCPercent
func setGCPercent(percent int32) int32

func init() { setGCPercent(-1) }

// tendCollector runs before each request is served.
func tendCollector(requestSize int) {
	if requested > grace {
		// With one thread and no pre-emption, a collection ends only if we yield,
		// and until it ends every write of a pointer is slow.
		runtime.Gosched()
	} else if requested += requestSize; requested > grace {
		runtime.GC()
		setGCPercent(GCPercent)
	}
}
