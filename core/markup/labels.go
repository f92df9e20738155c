package markup

// labels is a set of the kinds of attribute that people may read.
type labels uint8

const (
	anywhere labels = 1 << iota
	onOption
	onButton
	onSummary // a meta element that search engines and previews show
)

// label returns the kind of the attribute, or 0.
func (r *tagReader) label() labels {
	switch {
	case sameName(r.name, "alt") || sameName(r.name, "aria-label") || r.keepsLines():
		return anywhere
	case sameName(r.name, "label"):
		return onOption
	case sameName(r.name, "value"):
		return onButton
	case sameName(r.name, "content"):
		return onSummary
	}
	return 0
}

// keepsLines reports the labels whose line breaks a browser shows.
func (r *tagReader) keepsLines() bool {
	return sameName(r.name, "title") || sameName(r.name, "placeholder")
}

// shownOn returns the kinds of attribute that only people read on a tag, whose attributes r is about to read.
func shownOn(tag string, r tagReader) labels {
	switch tag {
	case "option", "optgroup":
		return anywhere | onOption
	case "input": // the value of a named button is sent with its form
		if r.has("type", "submit", "reset", "button") && !r.has("name") {
			return anywhere | onButton
		}
	case "meta":
		if r.has("name", summaries...) || r.has("property", summaries...) {
			return anywhere | onSummary
		}
	}
	return anywhere
}

var summaries = []string{
	"description", "og:title", "og:description", "og:image:alt", "twitter:title", "twitter:description", "twitter:image:alt",
}
