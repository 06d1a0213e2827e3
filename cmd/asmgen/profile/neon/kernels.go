package main

const floor = 0x80

func (p *program) scanTile() {
	const depth = 14
	const last, best, spare pair = 2 * (depth - 1), 28, 30
	const rows, seq, length, edge, out, row, rowSize = "R0", "R1", "R2", "R3", "R4", "R5", "R6"
	slot := func(q int) int { return q%(depth/2)*2 + 1 - q/(depth/2) }
	p.begin("scanTileNEON", 40, "rows", "seq", "length", "edge", "best")
	for v := pair(0); v <= best; v += 2 {
		p.fill(floor, v)
	}
	p.emit("MOVD $%d, %s", depth*vector, rowSize)

	p.label("residue")
	p.emit("MOVBU.P 1(%s), %s", seq, row)
	p.emit("MADD %s, %s, %s, %[3]s", rowSize, rows, row)
	p.emit("FMOVS (%s), F%d", edge, spare+1)
	p.emit("FMOVS.P F%d, 4(%s)", last, edge)
	p.window(spare, last, last+1, 1)
	p.window(spare+1, last+1, spare+1, 1)
	for q := depth - 1; q > 0; q-- {
		p.with(addBytes, pair(2*q), pair(2*q-2), row, slot(q))
	}
	p.with(addBytes, 0, spare, row, slot(0))
	for _, top := range []pair{last, depth - 2} {
		p.op(maxBytes, spare, top, top-2)
		for v := top - 4; v > top-depth; v -= 2 {
			p.op(maxBytes, spare, spare, v)
		}
		p.op(maxBytes, best, best, spare)
	}
	p.loop(length, "residue")
	p.store(best, out, 0)
	p.emit("RET")
}

// nextStripe steps each register over its number of vectors, and loops.
func (p *program) nextStripe(left string, registers []string, vectors ...int) {
	for i, r := range registers {
		p.emit("ADD $%d, %s", vectors[i]*vector, r)
	}
	p.loop(left, "stripe")
}

func (p *program) alignGapped() {
	const mi, ii, md, dd, dm, reach, stripeSize = 0, 1, 2, 3, 4, 5, 6
	const h, insert, cellSize = 0, 1, 2
	const floors, best, entering, diagonal, deleted, match, inserted, top, a, b pair = 0, 2, 4, 6, 8, 10, 12, 14, 16, 18
	const stripes, n, emissions, cells, seq, length, through, out = "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7"
	const scores, stripe, cell, left = "R8", "R9", "R10", "R11"
	p.begin("alignGappedNEON", 64, "stripes", "n", "emissions", "cells", "seq", "length", "through", "best")
	p.fill(floor, floors, best, entering, diagonal)

	p.label("residue")
	p.emit("MOVBU.P 1(%s), %s", seq, scores)
	p.emit("MUL %s, %s", n, scores)
	p.emit("ADD %s<<5, %s, %[1]s", scores, emissions)
	p.emit("MOVD %s, %s", stripes, stripe)
	p.emit("MOVD %s, %s", cells, cell)
	p.emit("MOVD %s, %s", n, left)
	p.fill(floor, deleted)

	p.label("stripe")
	step := func(to, from pair, transition int) pair { return p.with(addBytes, to, from, stripe, transition) }
	p.with(addBytes, match, diagonal, scores, 0)
	p.with(maxBytes, diagonal, step(a, entering, reach), cell, h)
	p.op(maxBytes, best, best, match)
	p.op(maxBytes, top, match, p.load(inserted, cell, insert))
	p.store(p.op(maxBytes, top, top, step(a, deleted, dm)), cell, h)
	p.store(p.op(maxBytes, a, step(a, match, mi), step(b, inserted, ii)), cell, insert)
	p.op(maxBytes, deleted, step(a, match, md), step(b, deleted, dd))
	p.nextStripe(left, []string{scores, stripe, cell}, 1, stripeSize, cellSize)

	p.shiftUp(entering, deleted, floors, 1)
	p.shiftUp(entering, p.op(maxBytes, a, deleted, p.with(addBytes, a, entering, through, 0)), floors, 1)
	p.shiftUp(diagonal, p.op(maxBytes, a, top, step(a, entering, reach-stripeSize)), floors, 1)
	p.loop(length, "residue")
	p.store(best, out, 0)
	p.emit("RET")
}

func (p *program) forwardRow() {
	const entry, exit, mm, mi, ii, md, dd, dm, reach, stripeSize = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	const h, insert, cellSize = 0, 1, 2
	const begin, ends, entering, diagonal, deleted, match, inserted, a, b pair = 0, 2, 4, 6, 8, 10, 12, 14, 16
	const stripe, left, odds, cell, arrivals, through, stripesEnd, cellsEnd = "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7"
	p.begin("forwardRowNEON", 60, "stripes", "n", "odds", "cells", "arrivals", "through")
	p.emit("FMOVS begin+48(FP), F%d", begin)
	p.emit("VDUP V%d.S[0], V%d.S4", begin, begin+1)
	p.emit("VDUP V%d.S[0], V%[1]d.S4", begin)
	p.emit("MOVD $%d, %s", stripeSize*vector, stripesEnd)
	p.emit("MADD %s, %s, %s, %[3]s", left, stripe, stripesEnd)
	p.emit("ADD %s<<6, %s, %s", left, cell, cellsEnd)
	rotate := func(to, from pair, lanes int) pair { return p.shiftUp(to, from, from+1, 4*lanes) }
	p.with(mul, a, p.load(entering, cellsEnd, 0), stripesEnd, reach-stripeSize)
	rotate(diagonal, p.with(add, b, a, cellsEnd, h-cellSize), 1)
	p.fill(0, ends, deleted)

	p.label("stripe")
	step := func(to, from pair, transition int) pair { return p.with(mul, to, from, stripe, transition) }
	p.store(p.op(add, a, diagonal, step(a, begin, entry)), arrivals, 0)
	p.with(mul, match, a, odds, 0)
	p.with(add, diagonal, step(a, entering, reach), cell, h)
	p.op(add, ends, ends, step(a, match, exit))
	p.op(add, a, step(a, match, mm), p.load(inserted, cell, insert))
	p.store(p.op(add, a, a, step(b, deleted, dm)), cell, h)
	p.store(p.op(add, a, step(a, match, mi), step(b, inserted, ii)), cell, insert)
	p.op(add, deleted, step(a, match, md), step(b, deleted, dd))
	p.nextStripe(left, []string{odds, arrivals, stripe, cell}, 1, 1, stripeSize, cellSize)

	rotate(entering, deleted, 1)
	for s := range 3 {
		p.op(add, entering, entering, p.with(mul, b, rotate(a, entering, 1<<s), through, s))
	}
	p.store(entering, cellsEnd, 0)

	p.half(add, ends, ends, ends+1)
	for _, bytes := range []int{8, 4} {
		p.window(a, ends, ends, bytes)
		p.half(add, ends, ends, a)
	}
	p.emit("FMOVS F%d, ret+56(FP)", ends)
	p.emit("RET")
}
