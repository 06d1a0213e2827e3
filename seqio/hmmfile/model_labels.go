package hmmfile

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cistron-hmm/cistron/hmmcore"
)

// LabelOptions control ReadLabels.
type LabelOptions struct {
	States     []string // If nil, those that the labels name, sorted.
	Background string   // The state of what BED rows leave uncovered. If empty, that is not counted.
	Warn       func(string)
}

// ReadLabels returns a path for each sequence of obs, and the names of the states.
// The labels are BED with a state in the fourth column, or a state for each symbol,
// laid out as observations are. FASTA records are matched by name.
func ReadLabels(t *Text, obs *Sequences, opts LabelOptions) (paths [][]hmmcore.State, states []string, err error) {
	index := make(map[string]int, len(obs.Names))
	for i, name := range obs.Names {
		index[name] = i
	}
	if rows, err := parseBED(t, obs, index); err != nil || rows != nil {
		if err != nil {
			return nil, nil, err
		}
		return pathsOfBED(t, rows, obs, opts)
	}
	if opts.Background != "" {
		return nil, nil, fmt.Errorf("%s is not BED on these sequences, so it has no background; check the names in its first column", t.Name)
	}

	lines, fasta := t.lines(func(byte) bool { return false })
	if states = opts.States; states == nil {
		// The labels are words if there are as many of those as there are symbols.
		found, symbols := map[string]bool{}, 0
		for _, seq := range obs.Items {
			symbols += len(seq)
		}
		if collect(found, lines, false, false) != symbols {
			words := map[string]bool{}
			if count := collect(words, lines, true, false); count == symbols || doubtfulLine(lines, false) > 0 {
				found = words
			}
		}
		if states = slices.Sorted(maps.Keys(found)); len(states) > hmmcore.MaxStates {
			return nil, nil, fmt.Errorf("%s names %d states, and a model takes %d; check that it holds the labels", t.Name, len(states), hmmcore.MaxStates)
		}
	}
	labels, err := newAlphabet("state", states, nil).Read(opts.Warn, t)
	if err != nil {
		return nil, nil, err
	}
	if len(labels.Items) != len(obs.Items) {
		return nil, nil, fmt.Errorf("%s has %d paths for %d sequences; give one for each, or BED that names the sequences", t.Name, len(labels.Items), len(obs.Items))
	}
	paths = make([][]hmmcore.State, len(obs.Items))
	byName := fasta && len(index) == len(obs.Names) && slices.ContainsFunc(labels.Names, func(name string) bool { _, ok := index[name]; return ok })
	for i, path := range labels.Items {
		owner, ok := index[labels.Names[i]]
		if !byName {
			owner = i
		} else if !ok || paths[owner] != nil {
			return nil, nil, fmt.Errorf("%s: path %.60q is repeated or has no sequence; name each after its sequence", t.Name, labels.Names[i])
		}
		if paths[owner] = path; len(path) != len(obs.Items[owner]) {
			return nil, nil, fmt.Errorf("%s has %d states for the %d symbols of %.60q; give one for each", t.Name, len(path), len(obs.Items[owner]), obs.Names[owner])
		}
	}
	return paths, states, nil
}

type bedRow struct {
	line, sequence, from, to int
	state                    string
}

// parseBED returns the rows of t, or nil unless its first is BED on one of the sequences.
func parseBED(t *Text, obs *Sequences, index map[string]int) (rows []bedRow, err error) {
	number, headed := 0, false
	for line := range bytes.Lines(t.Data) {
		number++
		if rows == nil && len(line) > 1<<16 {
			break
		}
		text := strings.TrimSpace(string(line))
		fields := strings.Fields(text)
		if strings.Contains(text, "\t") {
			fields = strings.Split(text, "\t")
		}
		if len(fields) == 0 || text[0] == '#' || fields[0] == "track" || fields[0] == "browser" {
			continue
		}
		fields = append(fields, "", "", "")
		sequence, named := index[strings.TrimSpace(fields[0])]
		from, fromErr := strconv.Atoi(strings.TrimSpace(fields[1]))
		to, toErr := strconv.Atoi(strings.TrimSpace(fields[2]))
		problem := ""
		switch {
		case rows == nil && !headed && !named && fromErr != nil && toErr != nil:
			headed = true // A table's first row may name its columns.
			continue
		case rows == nil && (!named || fromErr != nil || toErr != nil):
			return nil, nil // It is another format.
		case !named:
			problem = fmt.Sprintf("there is no sequence %.60q; give the observations that were labelled", fields[0])
		case fromErr != nil || toErr != nil || from < 0 || to < from || to > len(obs.Items[sequence]):
			problem = fmt.Sprintf("the row does not lie within %d symbols; give a start from 0, then an end", len(obs.Items[sequence]))
		case strings.TrimSpace(fields[3]) == "":
			problem = "the row names no state; put one in its fourth column"
		case len(index) < len(obs.Names):
			problem = "several sequences share a name; rename them"
		}
		if problem != "" {
			return nil, fmt.Errorf("%s:%d: %s", t.Name, number, problem)
		}
		rows = append(rows, bedRow{number, sequence, from, to, strings.TrimSpace(fields[3])})
	}
	return rows, nil
}

func pathsOfBED(t *Text, rows []bedRow, obs *Sequences, opts LabelOptions) (paths [][]hmmcore.State, states []string, err error) {
	if states = opts.States; states == nil {
		found := map[string]bool{opts.Background: true}
		for _, row := range rows {
			found[row.state] = true
		}
		delete(found, "")
		states = slices.Sorted(maps.Keys(found))
	}
	a := newAlphabet("state", states, nil)
	for _, seq := range obs.Items {
		paths = append(paths, slices.Repeat([]hmmcore.State{hmmcore.Missing}, len(seq)))
	}
	for _, row := range rows {
		state, ok := a.numbers[row.state]
		if !ok {
			return nil, nil, fmt.Errorf("%s:%d: %w", t.Name, row.line, a.unknown([]byte(row.state)))
		}
		span := paths[row.sequence][row.from:row.to]
		for i, old := range span {
			if span[i] = state; old != hmmcore.Missing && old != state {
				return nil, nil, fmt.Errorf("%s:%d: the row overlaps one of state %q; give each position one state", t.Name, row.line, states[old])
			}
		}
	}
	if opts.Background == "" {
		if opts.Warn != nil && slices.ContainsFunc(paths, func(path []hmmcore.State) bool { return slices.Contains(path, hmmcore.Missing) }) {
			opts.Warn(t.Name + " leaves some positions uncovered, and they are not counted; --background gives them a state")
		}
		return paths, states, nil
	}
	background, ok := a.numbers[opts.Background]
	if !ok {
		return nil, nil, fmt.Errorf("the background %w", a.unknown([]byte(opts.Background)))
	}
	for _, path := range paths {
		for i, state := range path {
			if state == hmmcore.Missing {
				path[i] = background
			}
		}
	}
	return paths, states, nil
}
