// Package progress lets training steps say how far they are without knowing who listens.
package progress

// A Reporter is told that a step of total units begins. It returns the function
// that the step calls, from any goroutine, with the units it has just finished.
type Reporter func(step string, total int) (advance func(units int))

// Begin announces a step. A nil Reporter stays silent.
func (r Reporter) Begin(step string, total int) (advance func(units int)) {
	if r == nil {
		return func(int) {}
	}
	return r(step, total)
}
