package hmmfile

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/internal/testenv"
	"github.com/cistron-hmm/cistron/seqio"
)

// hmmerExample returns a file of Debian's hmmer-examples.
func hmmerExample(t *testing.T, name string) string {
	path := "/usr/share/doc/hmmer/examples/" + name
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs Debian's hmmer-examples")
	}
	return path
}

func searchFiles(t *testing.T, profilePath, targetPath string, opt profile.Options) []profile.Hit {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	profiles, err := LoadProfiles(t.Context(), profilePath)
	check(err)
	library, err := profile.NewLibrary(profiles, 0)
	check(err)
	text, err := seqio.OpenText(targetPath)
	check(err)
	defer text.Close()
	targets, err := NewTargetReader(text, targetPath, library.Alphabet(), nil)
	check(err)
	hits, err := library.SearchStream(t.Context(), targets, opt)
	check(err)
	return hits
}

// hmmsearch returns the bits of each "target profile" pair.
func hmmsearch(t *testing.T, args ...string) map[string]float64 {
	t.Helper()
	table := filepath.Join(t.TempDir(), "hits")
	if out, err := exec.Command(testenv.Tool(t, "hmmsearch"), append([]string{"--noali", "--tblout", table}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	text, err := os.ReadFile(table)
	if err != nil {
		t.Fatal(err)
	}
	bits := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		if f := strings.Fields(line); line[0] != '#' {
			bits[f[0]+" "+f[2]], _ = strconv.ParseFloat(f[5], 64)
		}
	}
	if len(bits) == 0 {
		t.Fatalf("hmmsearch %v finds nothing", args)
	}
	return bits
}

func requireSameBits(t *testing.T, hits []profile.Hit, want map[string]float64, tolerance float64) {
	t.Helper()
	got := map[string]float64{}
	for _, h := range hits {
		if !h.Reverse {
			got[h.Target+" "+h.Profile.Name] = h.Bits
		}
	}
	for pair, bits := range want {
		if ours, ok := got[pair]; !ok || math.Abs(ours-bits) > tolerance {
			t.Errorf("%s: %.2f bits, and hmmsearch has %.1f", pair, ours, bits)
		}
	}
}

func TestTutorialScores(t *testing.T) {
	for _, c := range []struct {
		profile, target string
		bits            float64
		best            [4]int // As hmmsearch aligns it.
		domains         int
	}{
		{"globins4", "HBB_HUMAN", 216.7, [4]int{1, 146, 1, 149}, 1},
		{"fn3", "7LESS_DROME", 178.4, [4]int{1799, 1890, 1, 85}, 9},
		{"Pkinase", "7LESS_DROME", 137.2, [4]int{2210, 2479, 2, 256}, 1},
	} {
		hits := searchFiles(t, hmmerExample(t, "tutorial/"+c.profile+".hmm"), hmmerExample(t, "tutorial/"+c.target), profile.Options{NoBiasCorrection: true})
		requireSameBits(t, hits, map[string]float64{c.target + " " + c.profile: c.bits}, 0.1)
		if d := hits[0].Best(); [4]int{d.From + 1, d.To, d.ProfileFrom + 1, d.ProfileTo} != c.best || len(hits[0].Domains) != c.domains {
			t.Errorf("%s: domains %+v", c.profile, hits[0].Domains)
		}
	}
}

func TestScoresAgreeWithHmmsearch(t *testing.T) {
	odd := filepath.Join(t.TempDir(), "odd.faa")
	if err := os.WriteFile(odd, []byte(">odd\nMKRILIVBDSAVXRKILSJHLSNSSFDILZAVDGQDGUDKLQNDOVDLIVSDMNM*PNMDGITFVKEIKK*\n>short\nLIVDD\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, files := range [][2]string{
		{profileSamples + "families.hmm", profileSamples + "proteins.faa"},
		{profileSamples + "families.hmm", odd},
		{hmmerExample(t, "tutorial/globins4.hmm"), hmmerExample(t, "tutorial/globins45.fa")},
		{hmmerExample(t, "tutorial/Pkinase.hmm"), profileSamples + "proteins.faa"},
		{hmmerExample(t, "testsuite/Patched.hmm.gz"), profileSamples + "proteins.faa"},
		{hmmerExample(t, "testsuite/ecori.hmm"), hmmerExample(t, "testsuite/ecori.fa")},
	} {
		hits := searchFiles(t, files[0], files[1], profile.Options{EValue: 1e6, NoPrefilter: true, NoBiasCorrection: true})
		requireSameBits(t, hits, hmmsearch(t, "--max", "--nonull2", "-E", "1000", files[0], files[1]), 0.1)
	}
}

func TestDefaultsFindWhatHmmsearchFinds(t *testing.T) {
	profiles, targets := profileSamples+"families.hmm", profileSamples+"proteins.faa"
	requireSameBits(t, searchFiles(t, profiles, targets, profile.Options{}), hmmsearch(t, "-E", "1e-5", profiles, targets), 2)
}

func buildFile(t *testing.T, alignment string) (built *profile.Profile, path string) {
	path = filepath.Join(t.TempDir(), "built.hmm")
	err := BuildProfiles(t.Context(), []string{alignment}, BuildOptions{}, func(p *profile.Profile) error {
		built = p
		return os.WriteFile(path, []byte(profileText(t, p)), 0o666)
	})
	if err != nil {
		t.Fatal(err)
	}
	return built, path
}

func TestBuiltProfilesAreLikeHmmbuilds(t *testing.T) {
	for name, target := range map[string]string{"globins4": "globins45.fa", "fn3": "7LESS_DROME", "Pkinase": "7LESS_DROME"} {
		theirPath, target := hmmerExample(t, "tutorial/"+name+".hmm"), hmmerExample(t, "tutorial/"+target)
		theirs, err := LoadProfiles(t.Context(), theirPath)
		if err != nil {
			t.Fatal(err)
		}
		ours, path := buildFile(t, hmmerExample(t, "tutorial/"+name+".sto"))
		a, b := ours.Stats, theirs[0].Stats
		for _, difference := range []float64{
			float64(ours.Len()-theirs[0].Len()) / 2, a.MSV.Location - b.MSV.Location, a.Viterbi.Location - b.Viterbi.Location,
			a.Forward.Location - b.Forward.Location, 100 * (a.Forward.Slope - b.Forward.Slope),
		} {
			if math.Abs(difference) > 1 {
				t.Errorf("%s: %d nodes and %v, against %d and %v", name, ours.Len(), a, theirs[0].Len(), b)
			}
		}
		found := hmmsearch(t, "-E", "1e-5", path, target)
		for pair, bits := range hmmsearch(t, "-E", "1e-5", theirPath, target) {
			if found[pair] < 0.8*bits {
				t.Errorf("%s: %.1f bits with our profile, %.1f with HMMER's", pair, found[pair], bits)
			}
		}
	}
}

func TestHmmsearchUsesOurDNAProfiles(t *testing.T) {
	_, path := buildFile(t, profileSamples+"receiver_dna.afa")
	rows, err := os.ReadFile(profileSamples + "receiver_dna.afa")
	if err != nil {
		t.Fatal(err)
	}
	genes := filepath.Join(t.TempDir(), "genes.fna")
	if err := os.WriteFile(genes, []byte(strings.ReplaceAll(string(rows), "-", "")), 0o666); err != nil {
		t.Fatal(err)
	}
	want := hmmsearch(t, "--nonull2", "-E", "1e-10", path, genes)
	if requireSameBits(t, searchFiles(t, path, genes, profile.Options{NoBiasCorrection: true}), want, 0.1); len(want) != 12 {
		t.Errorf("hmmsearch finds %d of the 12 members", len(want))
	}
}
