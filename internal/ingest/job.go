package ingest

import (
	"context"
	"strings"
)

// Job is a request whose sources are open.
type Job struct {
	in      *Ingester
	request Request
	sources []source
}

// Prepare checks a request and its sources. It does not need DB yet.
func (in *Ingester) Prepare(ctx context.Context, request Request) (*Job, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	sources, err := in.openSources(ctx, request)
	return &Job{in: in, request: request, sources: sources}, err
}

// Run reads each git source, then all the dumps together. Each of those steps is stored whole or not at all,
// and the summaries are of those that were.
func (j *Job) Run(ctx context.Context) ([]Summary, error) {
	var summaries []Summary
	replaced := map[string]bool{}
	for _, source := range j.sources {
		// Later sources of one name add to the first.
		request, name := j.request, strings.ToLower(source.repo)
		request.Replace, replaced[name] = request.Replace && !replaced[name], true
		summary, err := j.in.ingestSource(ctx, source, request)
		if err != nil {
			return summaries, err
		}
		summaries = append(summaries, summary)
	}
	return summaries, nil
}
