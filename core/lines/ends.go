package lines

import (
	"bufio"
	"bytes"
)

// firstLineLength is how far an LF is looked for, before lines are taken to end in CR.
const firstLineLength = 1 << 20

// atOwnEnds cuts a text at LF and CRLF, or at CR if it has no LF. Crawled sentences hold
// stray CRs, and to cut at those would part the lines of a corpus from their translations.
func atOwnEnds() bufio.SplitFunc {
	var split bufio.SplitFunc
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if split == nil {
			switch start := data[:min(len(data), firstLineLength)]; {
			case bytes.IndexByte(start, '\n') >= 0:
				split = bufio.ScanLines
			case !atEOF && len(start) < firstLineLength:
				return 0, nil, nil
			case bytes.IndexByte(start, '\r') >= 0:
				split = atAnyEnd
			default:
				split = bufio.ScanLines
			}
		}
		return split(data, atEOF)
	}
}

// atAnyEnd cuts a text at LF, CR, CRLF, and the CRCRLF of a file that was converted twice.
func atAnyEnd(data []byte, atEOF bool) (int, []byte, error) {
	const longest = "\r\r\n"
	at := bytes.IndexAny(data, "\r\n")
	if at < 0 {
		return bufio.ScanLines(data, atEOF)
	}
	end := data[at:min(len(data), at+len(longest))]
	if rest := bytes.TrimLeft(end, "\r"); len(rest) > 0 && rest[0] == '\n' {
		return at + len(end) - len(rest) + 1, data[:at], nil
	} else if len(rest) == 0 && len(end) < len(longest) && !atEOF {
		return 0, nil, nil
	}
	return at + 1, data[:at], nil
}
