package annotate_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/testenv"
)

func TestThreadsAndChunksChangeNothing(t *testing.T) {
	mixed := append(cutUp(stretch(90_000), 700), sample().Contigs[1:3]...)
	for _, mode := range []annotate.Mode{annotate.Single, annotate.Meta} {
		want, _ := find(t, annotate.Options{Mode: mode, Threads: 1, ChunkSize: 1 << 40}, mixed...)
		for i, size := range []int{1, 101, 4999, 0} {
			if got, _ := find(t, annotate.Options{Mode: mode, Threads: 2 + 2*i, ChunkSize: size}, mixed...); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: chunks of %d change the genes", mode, size)
			}
		}
	}
}

func TestOrderStrandAndCaseChangeNothing(t *testing.T) {
	for _, mode := range []annotate.Mode{annotate.Auto, annotate.Meta} {
		contigs := append(cutUp(stretch(20_000), 900), sample().Contigs[1:4]...)
		want := contents(t, annotate.Options{Mode: mode}, contigs...)
		slices.Reverse(contigs)
		for i := 0; i < len(contigs); i += 2 {
			contigs[i] = gene.NewContig("flipped", gene.AppendReverseComplement(nil, gene.Bases(contigs[i])))
		}
		if !slices.Equal(contents(t, annotate.Options{Mode: mode}, contigs...), want) {
			t.Errorf("%q: reordering and flipping contigs changes the genes", mode)
		}
	}
	bases := stretch(20_000)
	if !reflect.DeepEqual(findIn(t, annotate.Options{}, bases), findIn(t, annotate.Options{}, bytes.ReplaceAll(bytes.ToLower(bases), []byte("t"), []byte("u")))) {
		t.Error("lower-case RNA has other genes")
	}
}

func TestRotatingACircleChangesNothing(t *testing.T) {
	gapped := stretch(20_000)
	copy(gapped[7000:], bytes.Repeat([]byte("N"), 60))
	opts := annotate.Options{Circular: true}
	for _, bases := range [][]byte{stretch(3001), stretch(60_000), gapped} {
		want := contents(t, opts, gene.NewContig("c", bases))
		for i, cut := range []int{1, 1234, 7030 % len(bases), len(bases) - 2} {
			turned := slices.Concat(bases[cut:], bases[:cut])
			if i%2 == 1 {
				gene.ReverseComplement(turned)
			}
			if !slices.Equal(contents(t, opts, gene.NewContig("c", turned)), want) {
				t.Errorf("turning %d bases by %d changes the genes", len(bases), cut)
			}
		}
	}
}

// A fused multiply-add rounds differently, and the compiler makes them on arm64 and
// with GOAMD64=v3 wherever the code lets it. Most would change a call only now and
// then, so this looks for the instructions as well as comparing output.
func TestProcessorsChangeNothing(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" || !cpu.X86.HasAVX2 || testing.Short() {
		t.Skip("needs Linux on amd64 with AVX2")
	}
	qemu, dir := testenv.Tool(t, "qemu-aarch64"), t.TempDir()
	run := func(env string, command ...string) []byte {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", env)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v", command, err)
		}
		return out
	}
	native, arm := filepath.Join(dir, "amd64"), filepath.Join(dir, "arm64")
	run("GOARCH=amd64", "go", "build", "-o", native, "../cmd/cistron")
	run("GOARCH=arm64", "go", "build", "-o", arm, "../cmd/cistron")
	for line := range bytes.Lines(run("GOARCH=arm64", "go", "tool", "objdump", "-s", `cistron/(annotate\.|annotate/finder|genemodel/(candidate|network)|train\.|hmmcore/(chain|portable))`, arm)) {
		if slices.ContainsFunc([]string{"FMADD", "FMSUB", "FNMADD", "FNMSUB"}, func(op string) bool { return bytes.Contains(line, []byte(op)) }) {
			t.Errorf("fused: %s", bytes.Join(bytes.Fields(line), []byte(" ")))
		}
	}

	var reads []byte
	for _, c := range cutUp(stretch(100_000), 400) {
		reads = slices.Concat(reads, []byte(">"+c.ID+"\n"), gene.Bases(c), []byte("\n"))
	}
	if err := os.WriteFile(filepath.Join(dir, "reads.fna"), reads, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"annotate", "../testdata/genome.fna.gz"}, {"annotate", "--mode", "meta", filepath.Join(dir, "reads.fna")}} {
		want := run("GODEBUG=", append([]string{native}, args...)...)
		if !bytes.Equal(run("GODEBUG=cpu.all=off", append([]string{native}, args...)...), want) || !bytes.Equal(run("GODEBUG=", append([]string{qemu, arm}, args...)...), want) {
			t.Errorf("%v differs between processors", args)
		}
	}
}
