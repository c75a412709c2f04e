package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index"
)

// metrics are named for good: dashboards and alerts depend on them.
type metrics struct {
	handler   http.Handler
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	searches  prometheus.Histogram
	inFlight  prometheus.Gauge
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		newRepoCollector(s.config.Repos),
	)
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "mergedex_build_info", Help: "Always 1; the label is the version.",
		ConstLabels: prometheus.Labels{"version": s.config.Version},
	}).Set(1)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "mergedex_database_up", Help: "1 if Postgres answers."},
		func() float64 { return oneIf(!s.database.down.Load()) })
	addIndexGauges(add, s.config.IndexStatus)

	buckets := []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10}
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "mergedex_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "mergedex_http_request_duration_seconds", Help: "Time to answer a request.", Buckets: buckets,
		}, []string{"route"}),
		searches: add.NewHistogram(prometheus.HistogramOpts{
			Name: "mergedex_search_duration_seconds", Help: "Time to answer a search, on the site or the API.",
			Buckets: buckets,
		}),
		inFlight: add.NewGauge(prometheus.GaugeOpts{
			Name: "mergedex_http_requests_in_flight", Help: "Requests being worked on or waiting.",
		}),
	}
}

func (m *metrics) record(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route).Observe(took.Seconds())
	if route == "/search" || route == "/api/v1/search" {
		m.searches.Observe(took.Seconds())
	}
}

func addIndexGauges(add promauto.Factory, status func() index.Status) {
	gauge := func(name, help string, value func(index.Status) float64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return value(status()) })
	}
	started := time.Now()
	gauge("mergedex_index_ready", "1 once the index has first caught up.",
		func(s index.Status) float64 { return oneIf(s.Ready) })
	gauge("mergedex_index_building", "1 while a new index is being built.",
		func(s index.Status) float64 { return oneIf(s.Building) })
	gauge("mergedex_index_documents", "Changes in the index.",
		func(s index.Status) float64 { return float64(s.Documents) })
	gauge("mergedex_index_lag_revisions", "Writes to Postgres that the index has yet to apply.",
		func(s index.Status) float64 { return float64(max(0, s.HeadRevision-s.Revision)) })
	gauge("mergedex_index_lag_seconds", "Time since the index was last seen to match Postgres.",
		func(s index.Status) float64 {
			if s.CaughtUpAt.IsZero() {
				return time.Since(started).Seconds()
			}
			return time.Since(s.CaughtUpAt).Seconds()
		})
}

// repoCollector reads Postgres at each scrape, so that every server reports syncs that another ran.
type repoCollector struct {
	repos              func(context.Context) ([]change.Repo, error)
	age, failed, pulls *prometheus.Desc
}

func newRepoCollector(repos func(context.Context) ([]change.Repo, error)) repoCollector {
	describe := func(name, help string) *prometheus.Desc {
		return prometheus.NewDesc(name, help, []string{"repo"}, nil)
	}
	return repoCollector{
		repos:  repos,
		age:    describe("mergedex_sync_age_seconds", "Time since the last ingest that succeeded."),
		failed: describe("mergedex_sync_failed", "1 if the last sync failed."),
		pulls:  describe("mergedex_pull_requests", "Pull requests stored."),
	}
}

func (c repoCollector) Describe(out chan<- *prometheus.Desc) {
	out <- c.age
	out <- c.failed
	out <- c.pulls
}

func (c repoCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	// The other metrics are still wanted, and mergedex_database_up tells why these are missing.
	repos, _ := c.repos(ctx)
	for _, repo := range repos {
		if !repo.SyncedAt.IsZero() {
			out <- prometheus.MustNewConstMetric(c.age, prometheus.GaugeValue, time.Since(repo.SyncedAt).Seconds(),
				repo.Name)
		}
		out <- prometheus.MustNewConstMetric(c.failed, prometheus.GaugeValue, oneIf(repo.LastError != ""), repo.Name)
		out <- prometheus.MustNewConstMetric(c.pulls, prometheus.GaugeValue, float64(repo.Counts.Pulls), repo.Name)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
