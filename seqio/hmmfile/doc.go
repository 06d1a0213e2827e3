// Package hmmfile reads and writes hidden Markov models and what goes with them:
// general HMMs as JSON, with their observations, labels and results, and profile
// HMMs in HMMER3's text format, with their alignments, targets and hits.
package hmmfile
