package compare

import "math"

// A Verdict says how a gene fared against the other side.
type Verdict uint8

// Only a predicted gene can be Extra, and only a reference gene Missed.
const (
	NotJudged Verdict = iota // See the package's rules.
	Exact                    // The same stop and the same start.
	Longer                   // The same stop; the predicted start lies upstream.
	Shorter                  // The same stop; the predicted start lies downstream.
	Extra
	Missed
)

// WrongStart reports whether v is Longer or Shorter.
func (v Verdict) WrongStart() bool { return v == Longer || v == Shorter }

// String returns the word that the output files use for v.
func (v Verdict) String() string {
	return [...]string{"not_judged", "exact", "longer", "shorter", "extra", "missed"}[v]
}

// Counts are the figures by gene.
type Counts struct {
	Exact, Longer, Shorter, Missed, Extra int
}

// Genes returns the number of judged reference genes.
func (c Counts) Genes() int { return c.Matched() + c.Missed }

// Matched returns the number of reference genes whose stop was found.
func (c Counts) Matched() int { return c.Exact + c.WrongStart() }

// WrongStart returns the number of matches that begin elsewhere.
func (c Counts) WrongStart() int { return c.Longer + c.Shorter }

// Sensitivity returns the share of reference genes that were matched. Like
// every ratio in this package, it is NaN where there is nothing to divide by.
func (c Counts) Sensitivity() float64 { return ratio(c.Matched(), c.Genes()) }

// Precision returns the share of judged predictions that were matched.
func (c Counts) Precision() float64 { return ratio(c.Matched(), c.Matched()+c.Extra) }

// F1 returns the harmonic mean of Sensitivity and Precision.
func (c Counts) F1() float64 { return ratio(2*c.Matched(), 2*c.Matched()+c.Missed+c.Extra) }

// Add adds d to c.
func (c *Counts) Add(d Counts) {
	c.Exact += d.Exact
	c.Longer += d.Longer
	c.Shorter += d.Shorter
	c.Missed += d.Missed
	c.Extra += d.Extra
}

func (c *Counts) count(v Verdict) {
	switch v {
	case Exact:
		c.Exact++
	case Longer:
		c.Longer++
	case Shorter:
		c.Shorter++
	case Missed:
		c.Missed++
	case Extra:
		c.Extra++
	case NotJudged:
	}
}

// BaseCounts are the figures by base. A base is coding if a gene or a coding
// segment covers it on either strand. Bases that the reference gives only to a
// pseudogene are in none of the counts.
type BaseCounts struct {
	TruePositive, FalsePositive, FalseNegative, TrueNegative int
}

// Sensitivity returns the share of coding bases that were called coding.
func (b BaseCounts) Sensitivity() float64 {
	return ratio(b.TruePositive, b.TruePositive+b.FalseNegative)
}

// Precision returns the share of called bases that are coding.
func (b BaseCounts) Precision() float64 {
	return ratio(b.TruePositive, b.TruePositive+b.FalsePositive)
}

// Matthews returns Matthews' correlation coefficient: 1 for a perfect
// prediction, and 0 for one that is no better than chance.
func (b BaseCounts) Matthews() float64 {
	tp, fp := float64(b.TruePositive), float64(b.FalsePositive)
	fn, tn := float64(b.FalseNegative), float64(b.TrueNegative)
	margins := (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
	if margins == 0 && tp+fp+fn+tn > 0 {
		return 0 // The usual convention where one side is all of one class.
	}
	return (float64(tp*tn) - float64(fp*fn)) / math.Sqrt(margins) // The conversions forbid fusing.
}

// Add adds d to b.
func (b *BaseCounts) Add(d BaseCounts) {
	b.TruePositive += d.TruePositive
	b.FalsePositive += d.FalsePositive
	b.FalseNegative += d.FalseNegative
	b.TrueNegative += d.TrueNegative
}

func ratio(part, whole int) float64 { return float64(part) / float64(whole) }

// A LengthClass holds the figures for genes of Min to Max bases. A matched
// gene counts at the reference's length.
type LengthClass struct {
	Min, Max int // Max is zero in the last class.
	Counts
}

// Figures say how well one prediction agrees with the reference.
type Figures struct {
	Counts
	ByLength [5]LengthClass
	Bases    BaseCounts
}

func newFigures() Figures {
	return Figures{ByLength: [...]LengthClass{
		{Min: 1, Max: 149}, {Min: 150, Max: 299}, {Min: 300, Max: 599}, {Min: 600, Max: 1199}, {Min: 1200},
	}}
}

func (f *Figures) count(v Verdict, length int) {
	class := 0
	for class < len(f.ByLength)-1 && length > f.ByLength[class].Max {
		class++
	}
	f.Counts.count(v)
	f.ByLength[class].count(v)
}
