package hmmcore

import "slices"

// A wideSum holds the probabilities of any model whose transitions have no context.
type wideSum struct {
	*HMM
	ahead, behind wideMatrix // A, and A transposed.
	all           []State
}

type wideMatrix struct {
	tiling
	weights  []float64
	emission []float64 // A row for each code.
}

func (h *HMM) newWideSum() *wideSum {
	k := &wideSum{HMM: h}
	same := func(_ int, p float64) float64 { return p }
	k.ahead.tiling, k.ahead.weights = newTiling(h.n, h.transition, same)
	k.behind.tiling, k.behind.weights = newTiling(h.n, func(to, from int) float64 { return h.transition(from, to) }, same)
	k.ahead.emission = emissionTable(h, k.ahead.width, func(p float64) float64 { return p })
	k.behind.emission = k.ahead.emission
	for state := range State(h.n) {
		k.all = append(k.all, state)
	}
	return k
}

func (k *wideSum) coder([]Symbol) *coder { return &k.emissions }
func (k *wideSum) columns() int          { return k.ahead.width }
func (k *wideSum) states(Symbol) []State { return k.all }

func (k *wideSum) forward(rows []float64, codes []uint32) int {
	return forwardWide(&k.ahead, rows, codes[:min(len(codes), k.ahead.stepsAtOnce())])
}

func (k *wideSum) backward(rows, scratch []float64, codes []uint32) int {
	skip := max(0, len(codes)-k.behind.stepsAtOnce())
	return backwardWide(&k.behind, rows[skip*k.behind.width:], scratch, codes[skip:])
}

// tally keeps Σ α_t-1(i)·b_j·β_t(j), laid out as the weights are, followed by
// the expected emissions, laid out as their probabilities are.
func (k *wideSum) tally(sums []float64, s *sweeper) []float64 {
	m, width := &k.ahead, k.ahead.width
	sums = grow(sums, len(m.weights)+len(m.emission))
	moves, emitted := sums[:len(m.weights)], sums[len(m.weights):]
	// Each group of the matrix reads the rows again, so they are taken a
	// first-level cache at a time.
	batch := max(16, 1<<10/width)
	for from := 0; from < len(s.codes); from += batch {
		to := min(len(s.codes), from+batch)
		beta := s.beta.rows[(from+1)*width : (to+1)*width]
		weighWide(m, emitted, s.alpha.rows[(from+1)*width:], beta, s.codes[from:to], s.stepWeights[from:], s.rowWeights[from:])
		tallyWide(m, moves, s.alpha.rows[from*width:], beta)
	}
	return sums
}

func (k *wideSum) count(counts *Parameters, sums []float64) {
	m, entry := &k.ahead, 0
	for tile, groups := range m.groups {
		for range groups * groupRows {
			for j, p := range m.weights[entry*tileWidth:][:tileWidth] {
				if p > 0 { // Otherwise the sum may have overflowed.
					counts.Transition[m.sources[entry]][tile*tileWidth+j] += float64(p * sums[entry*tileWidth+j])
				}
			}
			entry++
		}
	}
	for code := range k.emissions.size() {
		s, emitted := k.emissions.step(code), sums[len(m.weights)+code*m.width:]
		for _, state := range k.all {
			s.countEmission(counts, state, emitted[state])
		}
	}
}

// The functions below have twins in assembly, and add in the same order.

// multiply stores the product of src and the matrix. It keeps a partial sum for
// each row of a group, so that a vector unit need not wait for the last.
func (m *wideMatrix) multiply(dst, src []float64) {
	entry := 0
	for tile, groups := range m.groups {
		end := entry + int(groups)*groupRows
		var partial [groupRows][tileWidth]float64
		for row := range partial {
			var s0, s1, s2, s3, s4, s5, s6, s7 float64
			for e := entry + row; e < end; e += groupRows {
				v, w := src[m.sources[e]], m.weights[e*tileWidth:][:tileWidth]
				s0, s1, s2, s3 = s0+float64(v*w[0]), s1+float64(v*w[1]), s2+float64(v*w[2]), s3+float64(v*w[3])
				s4, s5, s6, s7 = s4+float64(v*w[4]), s5+float64(v*w[5]), s6+float64(v*w[6]), s7+float64(v*w[7])
			}
			p := &partial[row]
			p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7] = s0, s1, s2, s3, s4, s5, s6, s7
		}
		for j := range dst[tile*tileWidth:][:tileWidth] {
			dst[tile*tileWidth+j] = (partial[0][j] + partial[1][j]) + (partial[2][j] + partial[3][j])
		}
		entry = end
	}
}

func forwardWideGo(m *wideMatrix, rows []float64, codes []uint32) int {
	for i, code := range codes {
		row := rows[(i+1)*m.width:][:m.width]
		m.multiply(row, rows[i*m.width:])
		for state, p := range m.emission[int(code)*m.width:][:m.width] {
			row[state] *= p
		}
		if slices.ContainsFunc(row, isTiny) {
			return i + 1
		}
	}
	return len(codes)
}

func backwardWideGo(m *wideMatrix, rows, scratch []float64, codes []uint32) int {
	for i, code := range slices.Backward(codes) {
		for state, p := range m.emission[int(code)*m.width:][:m.width] {
			scratch[state] = rows[(i+1)*m.width+state] * p
		}
		row := rows[i*m.width:][:m.width]
		if m.multiply(row, scratch); slices.ContainsFunc(row, isTiny) {
			return len(codes) - i
		}
	}
	return len(codes)
}

// weighWideGo adds α·β at each code's position to emitted, and multiplies β by
// the emissions and the step's weight.
func weighWideGo(m *wideMatrix, emitted, alpha, beta []float64, codes []uint32, stepWeights, rowWeights []float64) {
	for t, code := range codes {
		a, b, sums := alpha[t*m.width:][:m.width], beta[t*m.width:][:m.width], emitted[int(code)*m.width:][:m.width]
		for state, p := range m.emission[int(code)*m.width:][:m.width] {
			sums[state] += float64(a[state] * b[state] * rowWeights[t])
			b[state] = b[state] * stepWeights[t] * p
		}
	}
}

// tallyWideGo adds the outer products of the rows of alpha and beta to moves.
func tallyWideGo(m *wideMatrix, moves, alpha, beta []float64) {
	sources := m.sources
	for tile, groups := range m.groups {
		for _, from := range sources[:groups*groupRows] {
			s := moves[:tileWidth]
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for at := 0; at < len(beta); at += m.width {
				a, b := alpha[at+int(from)], beta[at+tile*tileWidth:][:tileWidth]
				s0, s1, s2, s3 = s0+float64(a*b[0]), s1+float64(a*b[1]), s2+float64(a*b[2]), s3+float64(a*b[3])
				s4, s5, s6, s7 = s4+float64(a*b[4]), s5+float64(a*b[5]), s6+float64(a*b[6]), s7+float64(a*b[7])
			}
			s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = s0, s1, s2, s3, s4, s5, s6, s7
			moves = moves[tileWidth:]
		}
		sources = sources[groups*groupRows:]
	}
}
