package match

// A slip is a byte added, dropped or changed, or two swapped.

// oneSlipFrom lists the words that exist and are one slip from a word. Trying each of the few hundred is far
// quicker than reading the lexicon.
func oneSlipFrom(word string, exists func([]byte) bool) []string {
	var found []string
	var candidate []byte
	try := func(head, rest string, middle ...byte) {
		candidate = append(append(append(candidate[:0], head...), middle...), rest...)
		if exists(candidate) {
			found = append(found, string(candidate))
		}
	}
	for at := 0; at <= len(word); at++ {
		head, rest := word[:at], word[at:]
		for letter := byte('a'); letter <= 'z'; letter++ {
			try(head, rest, letter)
			if rest != "" {
				try(head, rest[1:], letter)
			}
		}
		if len(rest) > 0 {
			try(head, rest[1:])
		}
		if len(rest) > 1 {
			try(head, rest[2:], rest[1], rest[0])
		}
	}
	return found
}

// withinSlips skips what two words share at the start, and tries each kind of slip where they first differ.
func withinSlips(a, b string, slips int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > slips {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return true
	}
	if slips == 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinSlips(a[1:], b[1:], slips-1) || withinSlips(a[1:], b, slips-1) || withinSlips(a, b[1:], slips-1) ||
		swapped && withinSlips(a[2:], b[2:], slips-1)
}
