package seqio

import (
	"strings"
	"unicode"
)

// Cell returns a user's text as one cell of a table whose columns are split at
// separator, a tab or a comma. Control characters become spaces, so a row stays
// one line. Text that a spreadsheet would run as a formula gets a leading
// apostrophe. Quotes are added only where a reader needs them. Numbers should
// not pass through Cell, since it marks a minus sign.
func Cell(text string, separator byte) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if start := strings.TrimSpace(text); len(start) > 1 && strings.IndexByte("=+-@", start[0]) >= 0 {
		text = "'" + text
	}
	// Between tabs, a quote is special only at the start of a cell.
	if strings.HasPrefix(text, `"`) || separator != '\t' && strings.ContainsAny(text, `"`+string(rune(separator))) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
