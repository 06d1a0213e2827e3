package batch

import (
	"path/filepath"
	"slices"
	"strings"
)

// splitName splits a file's name into its stem and its lower-case extension,
// leaving out a further extension that stands for compression.
func splitName(path string) (stem, extension string) {
	stem = filepath.Base(path)
	switch compression := filepath.Ext(stem); strings.ToLower(compression) {
	case ".gz", ".bgz", ".bz2", ".xz", ".zst", ".lz4":
		stem = strings.TrimSuffix(stem, compression)
	}
	extension = filepath.Ext(stem)
	return strings.TrimSuffix(stem, extension), strings.ToLower(extension)
}

func isFASTAExtension(extension string) bool {
	return slices.Contains([]string{".fna", ".fa", ".fasta", ".fas", ".fsa", ".fsa_nt", ".mfa"}, extension)
}

// isGenomeName reports whether path is named like a file of contigs.
func isGenomeName(path string) bool {
	_, extension := splitName(path)
	return isFASTAExtension(extension) ||
		slices.Contains([]string{".gb", ".gbk", ".gbf", ".gbff", ".genbank", ".embl"}, extension)
}

// sampleName returns the name of a file without its extensions. For a genome in
// a download from NCBI Datasets it is the accession, which names the folder:
// there every assembly's GenBank file is called genomic.gbff.
func sampleName(path string) string {
	stem, extension := splitName(path)
	if !isGenomeName(path) && !slices.Contains([]string{".fq", ".fastq", ".seq", ".txt", ".dat", ".gff", ".gff3"}, extension) {
		stem += filepath.Base(path)[len(stem):][:len(extension)] // As the ".2" of a bare GCF_000005845.2.
	}
	if folder := filepath.Base(filepath.Dir(path)); isAccession(folder) && isNCBIGenome(stem) {
		return folder
	}
	return stem
}

// isAccession reports whether name is like GCF_000005845.2.
func isAccession(name string) bool {
	const prefix, digits = len("GCF_"), 9
	return (strings.HasPrefix(name, "GCF_") || strings.HasPrefix(name, "GCA_")) &&
		len(name) > prefix+digits+1 && name[prefix+digits] == '.' && strings.Trim(name[prefix:], "0123456789.") == ""
}

// isNCBIGenome reports whether stem is NCBI's name for an assembly's contigs.
func isNCBIGenome(stem string) bool {
	return (stem == "genomic" || strings.HasSuffix(stem, "_genomic")) && !isNCBIExtract(stem)
}

// isNCBIExtract reports whether stem is NCBI's name for an assembly's genes,
// which it also puts in .fna files.
func isNCBIExtract(stem string) bool {
	return strings.HasSuffix(stem, "cds_from_genomic") || strings.HasSuffix(stem, "rna_from_genomic")
}
