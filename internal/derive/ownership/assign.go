package ownership

import "github.com/mergedex/mergedex/internal/change"

// Version is superseded by describe.Version.
const Version = 3

// Assign is superseded by package describe.
func Assign(records []*change.Record, files []change.File) []string {
	model, warnings := Learn(files, records, nil)
	assigner := model.NewAssigner()
	for _, record := range records {
		assigner.Assign(record, false)
	}
	return warnings
}
