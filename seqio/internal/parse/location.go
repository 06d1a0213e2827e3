package parse

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// MaxNesting is how deep the operators of a location may nest.
const MaxNesting = 16

// A location is a place in the syntax of the INSDC feature table.
type location struct {
	parts               []gene.Span
	forward, reverse    bool // Whether any part is on that strand.
	openLeft, openRight bool
	elsewhere           bool // A part is in another record.
}

func (l *location) parse(text []byte) error {
	if bytes.IndexByte(text, ' ') >= 0 {
		text = bytes.ReplaceAll(text, []byte{' '}, nil)
	}
	rest, err := l.parseList(text, false, 0)
	if err == nil && len(rest) > 0 {
		return errors.New("its brackets do not match")
	}
	return err
}

// parseList reads locations separated by commas, and returns what follows them.
func (l *location) parseList(text []byte, reverse bool, depth int) ([]byte, error) {
	if depth > MaxNesting {
		return nil, fmt.Errorf("it nests deeper than the limit of %d", MaxNesting)
	}
	for more := true; more; text, more = cutPrefix(text, ",") {
		end := bytes.IndexAny(text, "(),")
		if end < 0 {
			end = len(text)
		}
		token := text[:end]
		var opens bool
		if text, opens = cutPrefix(text[end:], "("); !opens {
			if err := l.parseRange(token, reverse); err != nil {
				return nil, err
			}
			continue
		}
		complement := is(token, "complement")
		if !complement && !is(token, "join") && !is(token, "order") {
			return nil, fmt.Errorf("%.20q is not join, order or complement", token)
		}
		rest, err := l.parseList(text, reverse != complement, depth+1)
		if err != nil {
			return nil, err
		}
		var closed bool
		if text, closed = cutPrefix(rest, ")"); !closed {
			return nil, errors.New("its brackets do not match")
		}
	}
	return text, nil
}

func (l *location) parseRange(token []byte, reverse bool) error {
	if bytes.IndexByte(token, ':') >= 0 {
		l.elsewhere = true
		return nil
	}
	if bytes.IndexByte(token, '^') >= 0 { // A site between two bases covers none.
		return nil
	}
	from, to, isRange := bytes.Cut(token, []byte(".."))
	if !isRange {
		to = from
	}
	left, openLeft, okLeft := position(from)
	right, openRight, okRight := position(to)
	if !okLeft || !okRight || left < 1 || right < left {
		return fmt.Errorf("%.30q is not a range of bases", token)
	}
	if !isRange {
		openLeft, openRight = from[0] == '<', from[0] == '>'
	}
	return l.add(gene.Span{Left: left - 1, Right: right}, reverse, openLeft, openRight)
}

func (l *location) add(part gene.Span, reverse, openLeft, openRight bool) error {
	if len(l.parts) == MaxParts {
		return fmt.Errorf("it has more than the limit of %d parts", MaxParts)
	}
	l.parts = append(l.parts, part)
	l.forward, l.reverse = l.forward || !reverse, l.reverse || reverse
	l.openLeft, l.openRight = l.openLeft || openLeft, l.openRight || openRight
	return nil
}
