package catalog

// WithNotesParts is the same catalog, with parts of another size.
func (c *Catalog) WithNotesParts(size int) *Catalog {
	other := *c
	other.notesPartSize = size
	return &other
}

// TakeNotesSlots holds every free slot until release is called.
func (c *Catalog) TakeNotesSlots() (release func()) {
	var taken int64
	for c.notesAtOnce.TryAcquire(1) {
		taken++
	}
	return func() { c.notesAtOnce.Release(taken) }
}
