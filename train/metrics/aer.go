package metrics

// Gold is the reference alignment of one sentence pair. It maps each link that
// is possible to whether it is sure.
type Gold[Link comparable] map[Link]bool

// AlignmentScore compares proposed links with gold ones (Och and Ney 2003).
type AlignmentScore struct {
	Precision float64 // share of the proposed links that are possible
	Recall    float64 // share of the sure links that are proposed
	ErrorRate float64
}

// AER scores proposed, which has one entry for each gold alignment.
func AER[Link comparable](proposed [][]Link, gold []Gold[Link]) AlignmentScore {
	var links, sure, foundSure, foundPossible float64
	for i, reference := range gold {
		for _, isSure := range reference {
			if isSure {
				sure++
			}
		}
		for _, link := range proposed[i] {
			links++
			isSure, isPossible := reference[link]
			if isPossible {
				foundPossible++
			}
			if isSure {
				foundSure++
			}
		}
	}
	return AlignmentScore{
		Precision: foundPossible / max(1, links),
		Recall:    foundSure / max(1, sure),
		ErrorRate: (links + sure - foundPossible - foundSure) / max(1, links+sure),
	}
}
