package read

import "errors"

func readHAR(s *source) error {
	stream := s.newJSONStream(1, maxHARValue, newColumns([]string{"request.url"}, ""))
	f, hasEntries := stream.finder, false
	// under calls read for the value of a key, if the cursor is before an object that has the key.
	under := func(wanted string, read func()) {
		if f.kind() != '{' {
			f.skip()
			return
		}
		f.each(func(key string) {
			if key == wanted {
				read()
			} else {
				f.skip()
			}
		})
	}
	readEntry := func(*finder) ([]Entry, error) {
		entries := f.readColumns()
		if len(entries) == 0 {
			return nil, errors.New("the entry has no request.url")
		}
		for i := range entries {
			entries[i].Base = s.Base
		}
		return entries, nil
	}
	under("log", func() {
		under("entries", func() {
			if f.kind() != '[' {
				f.skip()
				return
			}
			hasEntries = true
			f.each(func(string) { stream.readValue(readEntry) })
		})
	})
	if err := stream.end(); err != nil || hasEntries {
		return err
	}
	return errors.New(`not a HAR file: it has no "log" with "entries"`)
}
