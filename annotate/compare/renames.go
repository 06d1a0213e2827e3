package compare

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"

	"github.com/cistron-hmm/cistron/seqio"
)

// ReadRenames reads a table for [Options]: on each line a prediction's seqid and
// then the reference's, split by a tab, ";", ",", "=" or spaces. It skips
// blank lines, comments and a title.
func ReadRenames(path string) (map[string]string, error) {
	file, err := seqio.OpenText(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	renames := map[string]string{}
	lines := bufio.NewScanner(file)
	for number := 1; lines.Scan(); number++ {
		switch names := splitNames(lines.Text()); {
		case len(names) == 0 || names[0][0] == '#':
		case len(names) != 2 && len(renames) == 0:
		case len(names) != 2:
			return nil, fmt.Errorf("%s:%d: %.60q is not two names; give a prediction's seqid, a tab, and the reference's", path, number, lines.Text())
		case renames[names[0]] != "" && renames[names[0]] != names[1]:
			return nil, fmt.Errorf("%s:%d: %.60q already has another new name; keep one of the two lines", path, number, names[0])
		default:
			renames[names[0]] = names[1]
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w; give a table of two columns of seqids", path, err)
	}
	if len(renames) == 0 {
		return nil, fmt.Errorf("%s has no line of two names; give on each a prediction's seqid, a tab, and the reference's", path)
	}
	return renames, nil
}

// splitNames returns the first word of each cell, since people paste whole FASTA
// headers. Columns after the second are dropped, unless only spaces divide them.
func splitNames(line string) (names []string) {
	for _, separator := range "\t;,=" {
		if !strings.ContainsRune(strings.TrimSpace(line), separator) {
			continue
		}
		row := csv.NewReader(strings.NewReader(line))
		row.Comma, row.LazyQuotes = separator, true
		cells, _ := row.Read() // With lazy quotes, any line is a row.
		for _, cell := range cells {
			if words := bareWords(cell); len(words) > 0 && len(names) < 2 {
				names = append(names, words[0])
			}
		}
		return names
	}
	return bareWords(line)
}

func bareWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '>' })
}
