// Package report writes annotations and comparisons as self-contained HTML pages.
package report

import (
	"fmt"
	"html"
	"io"

	"github.com/cistron-hmm/cistron/annotate"
)

// An AnnotationPage gathers results as they are found, in bounded memory.
type AnnotationPage struct {
	title string
	genes int
}

// NewAnnotationPage returns an empty page. The title is usually the input's name.
func NewAnnotationPage(title string) *AnnotationPage { return &AnnotationPage{title: title} }

// Add takes in one contig's result. It is not safe for concurrent use.
func (p *AnnotationPage) Add(r annotate.Result) { p.genes += len(r.Genes) }

// Write writes the page.
func (p *AnnotationPage) Write(w io.Writer, summary annotate.Summary) error {
	_, err := fmt.Fprintf(w, "<!DOCTYPE html>\n<title>%s</title>\n<p>%s\n", html.EscapeString(p.title), html.EscapeString(summary.String()))
	return err
}
