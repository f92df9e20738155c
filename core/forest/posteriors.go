package forest

// Posteriors holds the memory for finding how likely each edge of a forest is.
type Posteriors struct{ edges, inside, nodes []float64 }

// Of returns for each edge the share of the derivations that use it, if each counts by
// the exponential of its weight times sharpness. It needs the Viterbi inside weights.
// The result is valid until the next call, and the same to the bit on every machine.
func (p *Posteriors) Of(f *Forest, viterbi []float64, sharpness float64) []float64 {
	p.edges, p.inside = p.edges[:0], p.inside[:0]
	for node := range f.Nodes() {
		// Relative to the node's best derivation, so that nothing vanishes.
		sum := 0.0
		for edge, end := f.Incoming(node); edge < end; edge++ {
			e := &f.Edges[edge]
			mass := exp(float64(sharpness * (f.Below(e, viterbi) - viterbi[node])))
			for _, tail := range f.Tails(e) {
				mass = float64(mass * p.inside[tail])
			}
			mass = min(mass, mostMass)
			p.edges, sum = append(p.edges, mass), sum+mass
		}
		p.inside = append(p.inside, sum)
	}
	p.nodes = append(p.nodes[:0], make([]float64, f.Nodes())...)
	p.nodes[f.Goal()] = 1
	for node := f.Goal(); node >= 0; node-- {
		for edge, end := f.Incoming(node); edge < end; edge++ {
			p.edges[edge] = float64(p.edges[edge] / p.inside[node] * p.nodes[node])
			for _, tail := range f.Tails(&f.Edges[edge]) {
				p.nodes[tail] += p.edges[edge]
			}
		}
	}
	return p.edges
}

// mostMass keeps the sums finite for an input of any length.
const mostMass = 1e140

// exp is near enough to math.Exp for x <= 0, which differs between machines.
func exp(x float64) float64 {
	const squarings = 12
	x = max(0, 1+float64(x/(1<<squarings)))
	for range squarings {
		x = float64(x * x)
	}
	return x
}
