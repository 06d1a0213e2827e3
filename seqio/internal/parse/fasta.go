package parse

func (r *Records) readFASTA(record *Record) error {
	header, err := r.findFASTAHeader()
	if err != nil {
		return err
	}
	r.header(record, header)
	record.Circular = record.Circular || r.circles[record.ID]
	for {
		next, err := r.read()
		if err != nil {
			return err
		}
		// In GFF, a directive may begin the rows of another file.
		if next == 0 || next == '>' || next == '#' && r.format == GFF {
			record.Letters = r.slab.Take()
			return nil
		}
		r.s.SkipLine()
	}
}

func (r *Records) findFASTAHeader() ([]byte, error) {
	for {
		line, err := r.nextLine()
		switch {
		case err != nil:
			return nil, err
		case line[0] == '>':
			return line[1:], nil
		case line[0] == ';' || line[0] == '#':
		case r.format == GFF:
			if seqid, ok := circularSeqid(line); ok {
				if r.circles == nil {
					r.circles = map[string]bool{}
				}
				r.circles[string(seqid)] = true
			}
		case looksLikeBases(line) || r.anyLetter && len(firstWord(line)) == len(line):
			return nil, r.s.Errorf("the sequence has no header; add a line such as >name above it")
		default:
			r.s.Warnf("skipped %.40q, which stands above the first header", line)
		}
	}
}
