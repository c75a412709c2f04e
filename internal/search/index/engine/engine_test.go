package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T) (Engine, string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "index")
	e, err := Create(dir)
	must(t, err)
	return e, dir
}

func view(t *testing.T, e Engine) View {
	t.Helper()
	v, err := e.View()
	must(t, err)
	t.Cleanup(func() { must(t, v.Close()) })
	return v
}

var (
	someTerms = []string{"a", "ab", "调", "A", "never written"}
	someKeys  = 40
)

func checkView(t *testing.T, v View, want map[string]Document) {
	t.Helper()
	for _, text := range someTerms {
		var values []uint64
		for _, document := range want {
			for _, term := range document.Terms {
				if term.Text == text {
					values = append(values, term.Value)
				}
			}
		}
		got, err := v.Values(text)
		must(t, err)
		slices.Sort(values)
		if slices.Sort(got); !slices.Equal(got, values) {
			t.Fatalf("%q has the values %v, want %v", text, got, values)
		}
	}
	for i := range someKeys {
		key := fmt.Sprint(i)
		if got, err := v.Stored(key); err != nil || !slices.Equal(got, want[key].Stored) {
			t.Fatalf("%s holds %q, %v; want %q", key, got, err, want[key].Stored)
		}
	}
}

// TestContract holds the engine to a map, through enough writes for segments to be merged, and across a restart.
func TestContract(t *testing.T) {
	e, dir := create(t)
	random := rand.New(rand.NewPCG(1, 2))
	model := map[string]Document{}
	var views []View
	var states []map[string]Document
	for round := range 25 {
		var batch Batch
		next := map[string]Document{}
		for i := range someKeys {
			document := Document{Key: fmt.Sprint(i)}
			switch random.IntN(8) {
			case 0:
				batch.Delete = append(batch.Delete, document.Key)
				continue
			case 1:
				document.Stored = fmt.Appendf(nil, "\x00\xffround %d", round)
				fallthrough
			case 2:
				for _, text := range someTerms[:random.IntN(len(someTerms))] {
					values := []uint64{1, 2, MaxValue, 1 + random.Uint64N(MaxValue)}
					document.Terms = append(document.Terms, Term{text, values[random.IntN(len(values))]})
				}
				batch.Put = append(batch.Put, document)
			default:
				document = model[document.Key]
			}
			next[fmt.Sprint(i)] = document
		}
		must(t, e.Write(batch))
		model = next
		views, states = append(views, view(t, e)), append(states, model)
	}
	must(t, errors.Join(e.Err(), e.Close()))
	for i, earlier := range views {
		checkView(t, earlier, states[i])
	}
	e, err := Open(dir)
	must(t, err)
	checkView(t, view(t, e), model)
	must(t, e.Close())
}

func TestAChangeToAnyFileIsFound(t *testing.T) {
	e, dir := create(t)
	must(t, e.Write(Batch{Put: []Document{{Key: "1", Terms: []Term{{"a", 1}}, Stored: []byte("text")}}}))
	must(t, e.Close())
	files := 0
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		content, err := os.ReadFile(path)
		must(t, err)
		flipped := slices.Clone(content)
		flipped[len(flipped)/2] ^= 1
		must(t, os.WriteFile(path, flipped, 0o600))
		if _, err := Open(dir); !errors.Is(err, ErrDamaged) {
			t.Errorf("with a bit of %s flipped: %v", path, err)
		}
		return os.WriteFile(path, content, 0o600)
	}))
	if files < 2 {
		t.Errorf("only %d files were tried", files)
	}
}

func TestABackgroundFailureStopsWrites(t *testing.T) {
	e, dir := create(t)
	other, _ := create(t)
	batch := Batch{Put: []Document{{Key: "1", Terms: []Term{{"a", 1}}}}}
	reportFailure(scorch.NewScorchError("persister", "an old file is in use", scorch.ErrCleanup), dir)
	must(t, e.Write(batch))

	// Bleve's persister fails for real once it has nowhere to write.
	must(t, os.RemoveAll(dir))
	if err := e.Write(batch); err == nil {
		t.Fatal("a write with no folder succeeded")
	}
	<-e.(*bleveEngine).health.Done() //nolint:forcetypeassert // Create makes no other.
	if err := errors.Join(e.Err(), e.Write(batch)); !errors.Is(e.Err(), ErrDamaged) || e.Close() == nil {
		t.Errorf("after the failure: %v", err)
	}
	must(t, errors.Join(other.Write(batch), other.Close()))
}
