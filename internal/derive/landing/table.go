package landing

// byNumber maps the numbers of pull requests. They lie close together, so pages of them are far quicker than a map.
type byNumber[T any] map[int]*[pageSize]*T

const pageSize = 256

func (t byNumber[T]) get(number int) *T {
	if page := t[number/pageSize]; page != nil {
		return page[number%pageSize]
	}
	return nil
}

func (t byNumber[T]) set(number int, value *T) {
	if t[number/pageSize] == nil {
		t[number/pageSize] = new([pageSize]*T)
	}
	t[number/pageSize][number%pageSize] = value
}
