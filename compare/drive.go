package compare

import (
	"slices"
	"strings"
)

// driveQuirks are the places in a file URL's path where WHATWG treats a Windows
// drive letter unlike any other segment.
type driveQuirks struct {
	inherited bool    // the base's drive letter was put before an absolute path
	bars      []int   // a "|" became ":"
	kept      []Piece // the path was to be shortened, and was not
}

// driveQuirks follows the depth of a file path as the path state builds it.
func (d *detection) driveQuirks() (quirks driveQuirks) {
	if !d.isFile() || d.path() == "" {
		return quirks
	}
	if d.quirks != nil {
		return *d.quirks
	}
	d.quirks = &quirks
	depth := 0
	onDrive := false // the first segment is a drive letter
	shorten := func(start, end int) {
		if depth == 1 && onDrive {
			quirks.kept = append(quirks.kept, Piece{Path, start, end})
		} else {
			depth = max(depth-1, 0)
		}
	}
	isFirst := true
	for start, end := range d.segments {
		segment := d.Text[start:end]
		if isFirst && d.Relative && !isDriveLetter(segment) {
			basePath := d.base.whatwg.URL().Path()
			baseFirst, _, _ := strings.Cut(basePath[1:], "/")
			onDrive = isDriveLetter(baseFirst)
			switch {
			case !d.isSlash(d.PathStart):
				depth = strings.Count(basePath, "/")
				shorten(start, end)
			case onDrive:
				depth = 1
				quirks.inherited = true
			}
		}
		isFirst = false
		switch dots(segment) {
		case 2:
			shorten(start, end)
		case 0:
			depth++
			if depth > 1 {
				continue
			}
			onDrive = isDriveLetter(segment)
			if onDrive && segment[1] == '|' {
				quirks.bars = append(quirks.bars, start+1)
			}
		}
	}
	return quirks
}

func (d *detection) startsWithDriveLetter() bool {
	return d.isFile() && d.PathEnd >= 2 && isDriveLetter(d.Text[:2]) && (d.PathEnd == 2 || d.isSlash(2))
}

func (d *detection) isDriveLetterBar(offset int) bool {
	return slices.Contains(d.driveQuirks().bars, offset)
}

func isDriveLetter(s string) bool {
	return len(s) == 2 && isLetter(s[0]) && (s[1] == ':' || s[1] == '|')
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
