package problem

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

func TestRunningOutOfTimeIsNotBlamedOnWhatWasUnderWay(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	got := Explain(ctx, slog.New(slog.DiscardHandler),
		change.Problemf(change.Unavailable, "the database is not answering"))
	if got.Status != 503 || !strings.Contains(got.Detail, "took too long") {
		t.Errorf("got %+v", got)
	}
}
