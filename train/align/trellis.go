package align

// A trellis runs one direction's hidden Markov model over a pair. A state is
// the position of the latest link plus one; state 0 is the start. A word with
// no link leaves the state as it is.
type trellis struct {
	states      int
	factors     [generated][]*[buckets]float32 // by role and state
	transitions []float32                      // by state landed on, then state left; a last row ends the sentence
	mass        []float32                      // by state: forward or backward probability
	next        []float32
	scales      []float32 // by word: what kept the forward probabilities in range
}

// negligible is a posterior too small to be worth following.
const negligible = 1e-4

// tiny keeps probabilities from becoming denormal numbers, which are slow.
const tiny = 1e-18

// setTransitions fills in the probability of each jump between the given words.
func (t *trellis) setTransitions(m *jumpModel, words []token) {
	n := len(words) + 1
	t.states = n
	t.transitions, t.mass, t.next = resized(t.transitions, (n+1)*n), resized(t.mass, n), resized(t.next, n)
	for role, factors := range &t.factors {
		factors = resized(factors, n+1)
		factors[0], factors[n] = &m.factors[role][0], &m.factors[role][0]
		for i := range words {
			factors[i+1] = &m.factors[role][words[i].stem]
		}
		t.factors[role] = factors
	}
	sums, leave := t.next, t.factors[leaving][:n]
	clear(sums)
	for to := 1; to <= n; to++ {
		row, land := t.into(to), t.factors[landing][to]
		for from := range row {
			b := m.bucket[to-from+MaxWords+1]
			p := m.distance[to-from+MaxWords+1] * leave[from][b] * land[b]
			row[from] = p
			sums[from] += p
		}
	}
	for from, sum := range sums {
		sums[from] = 1 / sum
	}
	for to := 1; to <= n; to++ {
		row := t.into(to)
		for from, scale := range sums {
			row[from] *= scale
		}
	}
}

func (t *trellis) into(state int) []float32 { return t.transitions[state*t.states:][:t.states] }

// near returns the range of states from which a jump to state is within reach.
func (t *trellis) near(state int) (start, end int) {
	return max(0, state-reach), min(t.states, state+reach+1)
}

// forwardBackward sets the posterior of each cell, for the direction that generates words.
func (t *trellis) forwardBackward(m *jumpModel, words []token, side int) {
	t.forward(m, words, side)
	t.backward(m, words, side)
}

// forward leaves each cell's forward probability in its posterior.
func (t *trellis) forward(m *jumpModel, words []token, side int) {
	t.scales = resized(t.scales, len(words))
	mass := t.mass
	clear(mass)
	mass[0] = 1
	for j := range words {
		word := &words[j]
		factors := &m.factors[generated][word.stem]
		total := word.alone
		for _, c := range word.cells {
			to := int(c.at[1-side]) + 1
			row := t.into(to)
			start, end := t.near(to)
			sum := factors[buckets-1]*dot(mass[:start], row) + factors[0]*dot(mass[end:], row[end:])
			for from := start; from < end; from++ {
				sum += mass[from] * row[from] * factors[to-from+reach+1]
			}
			c.posterior[side] = sum * c.emission[side]
			total += c.posterior[side]
		}
		t.scales[j] = 1 / total
		stay := word.alone / total
		for state := range mass {
			mass[state] = mass[state]*stay + tiny
		}
		for _, c := range word.cells {
			c.posterior[side] *= t.scales[j]
			mass[c.at[1-side]+1] += c.posterior[side]
		}
	}
}

func (t *trellis) backward(m *jumpModel, words []token, side int) {
	mass, next := t.mass, t.next
	ends := t.into(t.states)
	scale := 1 / dot(mass, ends)
	for state, p := range ends {
		mass[state] = p * scale
	}
	for j := len(words) - 1; j >= 0; j-- {
		word := &words[j]
		factors := &m.factors[generated][word.stem]
		stay := word.alone * t.scales[j]
		for state, p := range mass {
			next[state] = p*stay + tiny
		}
		for _, c := range word.cells {
			to := int(c.at[1-side]) + 1
			if c.posterior[side] *= mass[to]; c.posterior[side] < negligible {
				continue
			}
			weight := mass[to] * c.emission[side] * t.scales[j]
			row := t.into(to)
			start, end := t.near(to)
			addScaled(next[:start], row, weight*factors[buckets-1])
			addScaled(next[end:], row[end:], weight*factors[0])
			for from := start; from < end; from++ {
				next[from] += weight * row[from] * factors[to-from+reach+1]
			}
		}
		mass, next = next, mass
	}
}

func dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func addScaled(dst, src []float32, scale float32) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i] += scale * src[i]
	}
}
