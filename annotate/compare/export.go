package compare

import (
	"encoding/json"
	"io"
	"math"
	"strings"
)

// WriteTSV writes a header and a row of figures for each prediction. A figure
// that does not apply is NA.
func (c *Comparison) WriteTSV(w io.Writer) error {
	var text []byte
	for i, p := range c.Predictions {
		var header, row []string
		add := func(applies bool, names string, values ...any) {
			header = append(header, strings.Fields(names)...)
			for _, value := range values {
				if !applies {
					value = math.NaN()
				}
				row = append(row, cell(value, "NA"))
			}
		}
		add(true, "prediction", p.Path)
		add(p.ByGene, "genes missed extra wrong_start matched exact longer shorter sensitivity precision f1",
			p.Genes(), p.Missed, p.Extra, p.WrongStart(), p.Matched(), p.Exact, p.Longer, p.Shorter, p.Sensitivity(), p.Precision(), p.F1())
		add(true, "base_sensitivity base_precision base_mcc calls", p.Bases.Sensitivity(), p.Bases.Precision(), p.Bases.Matthews(), p.Calls)
		for _, l := range p.ByLength {
			class := l.name("_", "_up")
			add(p.ByGene, "sensitivity_"+class+" precision_"+class, l.Sensitivity(), l.Precision())
		}
		if i == 0 {
			text = append(text, strings.Join(header, "\t")+"\n"...)
		}
		text = append(text, strings.Join(row, "\t")+"\n"...)
	}
	_, err := w.Write(text)
	return err
}

// WriteJSON writes what MarshalJSON returns, indented.
func (c *Comparison) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c)
}

// A jsonRatio is rounded, and null where it is undefined.
type jsonRatio float64

func (r jsonRatio) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(r)) {
		return []byte("null"), nil
	}
	return json.Marshal(math.Round(float64(r)*1e6) / 1e6)
}

type jsonFile struct {
	Path     string `json:"path"`
	Name     string `json:"name"`
	Format   string `json:"format"`
	Codes    []int  `json:"genetic_codes"`
	Calls    int    `json:"calls"`
	Segments int    `json:"segments"`
}

func fileJSON(a *Annotation) jsonFile {
	codes := []int{}
	for _, code := range a.Codes {
		codes = append(codes, int(code))
	}
	return jsonFile{a.Path, a.Name, a.Format, codes, a.Calls, a.Segments}
}

type jsonCounts struct {
	Min         int       `json:"min_length,omitempty"`
	Max         int       `json:"max_length,omitempty"`
	Genes       int       `json:"genes"`
	Matched     int       `json:"matched"`
	Exact       int       `json:"exact"`
	WrongStart  int       `json:"wrong_start"`
	Longer      int       `json:"longer"`
	Shorter     int       `json:"shorter"`
	Missed      int       `json:"missed"`
	Extra       int       `json:"extra"`
	Sensitivity jsonRatio `json:"sensitivity"`
	Precision   jsonRatio `json:"precision"`
	F1          jsonRatio `json:"f1"`
}

func countsJSON(l LengthClass) *jsonCounts {
	return &jsonCounts{
		l.Min, l.Max, l.Genes(), l.Matched(), l.Exact, l.WrongStart(), l.Longer, l.Shorter, l.Missed, l.Extra,
		jsonRatio(l.Sensitivity()), jsonRatio(l.Precision()), jsonRatio(l.F1()),
	}
}

type jsonBases struct {
	TruePositive  int       `json:"true_positive"`
	FalsePositive int       `json:"false_positive"`
	FalseNegative int       `json:"false_negative"`
	TrueNegative  int       `json:"true_negative"`
	Sensitivity   jsonRatio `json:"sensitivity"`
	Precision     jsonRatio `json:"precision"`
	Matthews      jsonRatio `json:"mcc"`
}

type jsonPrediction struct {
	jsonFile
	ByGene   *jsonCounts   `json:"by_gene"`
	ByLength []*jsonCounts `json:"by_length"`
	ByBase   jsonBases     `json:"by_base"`
}

func predictionJSON(p Prediction) jsonPrediction {
	b := p.Bases
	j := jsonPrediction{jsonFile: fileJSON(p.Annotation), ByBase: jsonBases{
		b.TruePositive, b.FalsePositive, b.FalseNegative, b.TrueNegative,
		jsonRatio(b.Sensitivity()), jsonRatio(b.Precision()), jsonRatio(b.Matthews()),
	}}
	if p.ByGene {
		j.ByGene = countsJSON(LengthClass{Counts: p.Counts})
		for _, class := range p.ByLength {
			j.ByLength = append(j.ByLength, countsJSON(class))
		}
	}
	return j
}

// MarshalJSON returns all the figures and notes, without the genes.
func (c *Comparison) MarshalJSON() ([]byte, error) {
	predictions := make([]jsonPrediction, len(c.Predictions))
	for i, p := range c.Predictions {
		predictions[i] = predictionJSON(p)
	}
	return json.Marshal(struct {
		Reference    jsonFile         `json:"reference"`
		Predictions  []jsonPrediction `json:"predictions"`
		Pairs        []Pair           `json:"pairs"`
		Groups       []Group          `json:"groups"`
		Sequences    int              `json:"sequences"`
		LengthsKnown bool             `json:"lengths_known"`
		Notes        []string         `json:"notes"`
	}{
		fileJSON(c.Reference), predictions, append([]Pair{}, c.Agreement.Pairs...), append([]Group{}, c.Agreement.Groups...),
		len(c.Sequences), c.LengthsKnown, append([]string{}, c.Notes...),
	})
}
