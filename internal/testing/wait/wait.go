// Package wait lets a test wait for what another goroutine or process brings about.
package wait

import (
	"testing"
	"time"
)

// Patience is generous because it only decides how soon a broken test fails.
const Patience = 3 * time.Minute

// For polls until the condition holds, and fails the test if it never does.
func For(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for pause := time.Millisecond; !holds(); pause = min(pause+time.Millisecond, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(pause)
	}
}
