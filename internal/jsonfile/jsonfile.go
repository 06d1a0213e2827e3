// Package jsonfile reads and writes the JSON of model files, which people read
// and edit.
package jsonfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
)

// MaxSize is the largest file that ReadAll takes, in bytes.
const MaxSize = 256 << 20

// ReadAll returns the contents of r, which messages call name. Of a file that
// fails IsObject it returns only the opening, so a genome is turned away at once.
func ReadAll(r io.Reader, name string) ([]byte, error) {
	buffered := bufio.NewReader(r)
	opening, err := buffered.Peek(buffered.Size())
	if errors.Is(err, io.EOF) {
		return opening, nil
	} else if err != nil || !IsObject(opening) {
		return opening, err
	}
	data, err := io.ReadAll(io.LimitReader(buffered, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is larger than a model can be (%d MiB); check that it is the right file", name, MaxSize>>20)
	}
	return data, nil
}

// IsObject reports whether data opens as a JSON object does.
func IsObject(data []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) }

// Unmarshal stores data in v. It refuses fields that v lacks, and its errors
// give the file's name and line.
func Unmarshal(data []byte, name string, v any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	err := d.Decode(v)
	at := func(offset int64, cause string) error {
		return fmt.Errorf("%s:%d: %s", name, 1+bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")), cause)
	}
	if err == nil {
		if rest := bytes.TrimSpace(data[d.InputOffset():]); len(rest) > 0 {
			return at(d.InputOffset(), "text follows the closing brace")
		}
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return at(syntax.Offset, syntax.Error())
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := wrong.Field[1+strings.LastIndexByte(wrong.Field, '.'):] // The rest names Go types.
		return at(wrong.Offset, fmt.Sprintf("%q has %s where %s belongs", field, wrong.Value, describe(wrong.Type)))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return at(int64(len(data)), "the file ends too soon")
	}
	return fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "json: "))
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.String:
		return "quoted text"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number in range"
	}
}

// Write writes v as indented JSON, with each list of plain values on one line,
// so that a matrix looks like one.
func Write(w io.Writer, v any) error {
	var compact bytes.Buffer
	e := json.NewEncoder(&compact)
	e.SetEscapeHTML(false)
	if err := e.Encode(v); err != nil {
		return err
	}
	_, err := w.Write(indent(compact.Bytes()))
	return err
}

func indent(compact []byte) []byte {
	out := make([]byte, 0, len(compact)*3/2)
	depth, inRow := 0, false
	newline := func(change int) {
		depth += change
		out = append(append(out, '\n'), strings.Repeat("  ", depth)...)
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; {
		case c == '"':
			end := endOfString(compact, i)
			out, i = append(out, compact[i:end+1]...), end
		case c == ':', c == ',' && inRow:
			out = append(out, c, ' ')
		case c == '[' && compact[i+1] != '[' && compact[i+1] != '{':
			out, inRow = append(out, c), true
		case c == ']' && inRow:
			out, inRow = append(out, c), false
		case c == '[', c == '{':
			out = append(out, c)
			newline(+1)
		case c == ']', c == '}':
			newline(-1)
			out = append(out, c)
		case c == ',':
			out = append(out, c)
			newline(0)
		default:
			out = append(out, c)
		}
	}
	return out
}

// endOfString returns the index of the quote that closes the one at open.
func endOfString(text []byte, open int) int {
	i := open + 1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
