package edge

// The limits of one request.
const (
	MaxBody             = 1 << 20 // bytes
	MaxBatch            = 1000    // texts
	MaxAlternatives     = 10
	MaxWithAlternatives = 5000     // characters of all the texts, when alternatives are asked for
	MaxGlossary         = 64 << 10 // bytes
	MaxGlossaryTerms    = 2000
	maxParameters       = 100
)

// So that memory stays level under any load, requests are turned away while so many bytes wait.
const (
	maxPending      = 32 << 20
	requestOverhead = 8 << 10
)

func exceeds(what string, size, limit int) error {
	return badRequest("Invalid request: %s (%d) exceeds text limit (%d)", what, size, limit)
}
