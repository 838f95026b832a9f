package compare

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// fileCauses are the rules that WHATWG has for file URLs alone.
func fileCauses() []Cause {
	return []Cause{{
		ID:         "file-localhost",
		Title:      "localhost in a file URL",
		RFC:        rfcDoes("3.2.2", "Keeps the host, though it notes that for file an empty one means the same."),
		WHATWG:     whatwgDoes("file-host-state", "Replaces it with the empty host."),
		Matters:    "Code that takes any host for a network share treats the two spellings differently.",
		Advice:     "Write file:/// and the path.",
		Examples:   inputs("file://localhost/x"),
		LookAlikes: inputs("http://localhost", "FILE://localhost./x"),
		detect: func(s *subject) {
			if s.isFileLocalhost() {
				s.addHost(respells)
			}
		},
	}, {
		ID:         "file-empty-host",
		Title:      "A file URL without //",
		RFC:        rfcDoes("3", "Finds no authority, and leaves the path as written."),
		WHATWG:     whatwgDoes("file-state", "Gives every file URL a host, if only an empty one, and a path that starts with /."),
		Matters:    "Tools write both forms, so one file gets two keys. A path meant as relative lands at the root.",
		Advice:     "Write file:/// and the full path.",
		Examples:   inputs("file:/x", "file:x"),
		LookAlikes: inputs("FILE:///x", "X:/x"),
		detect: func(s *subject) {
			if !s.isFile() || s.HasAuthority || s.AfterScheme == 0 || s.Relative && !s.fileTakesNoHost() {
				return
			}
			if added := s.add(Host, 0, s.AfterScheme, respells); !s.isSlash(s.PathStart) {
				added.effect, added.moves = reroutes|alters, Host.set()|Path.set()
			}
		},
	}, {
		ID:         "file-authority",
		Title:      "Credentials or a port in a file URL",
		RFC:        rfcDoes("3.2", "Allows them with any scheme."),
		WHATWG:     whatwgDoes("file-host-state", "Takes the whole authority for a host, and fails on the @ or the colon."),
		Matters:    "A generic validator passes a URL that no browser opens.",
		Advice:     "Remove them, or use the scheme of the protocol that needs them.",
		Examples:   inputs("file://a.example:1/", "file://u@a.example/"),
		LookAlikes: inputs("file://C:/x", "file://[v1.a:b]/"),
		when:       whenRejected,
		detect: func(s *subject) {
			if !s.isFile() || s.failure == whatwg.MissingSchemeNonRelativeURL {
				return
			}
			authority := rfc.Split("//" + s.host())
			if userinfo, ok := authority.Userinfo(); ok {
				s.add(Userinfo, s.HostStart, s.HostStart+len(userinfo)+1, rejects)
			}
			if port, ok := authority.Port(); ok {
				s.add(Port, s.HostEnd-len(port)-1, s.HostEnd, rejects)
			}
		},
	}, {
		ID:         "drive-letter-as-host",
		Title:      "A drive letter where the host belongs",
		RFC:        rfcDoes("3.2", "Reads the letter as a host, with an empty port."),
		WHATWG:     whatwgDoes("file-invalid-windows-drive-letter-host", "Moves it into the path, and leaves the host empty."),
		Matters:    "It comes from putting file:// before a Windows path. Other parsers lose the drive, or look for a machine named C.",
		Advice:     "Write three slashes.",
		Examples:   inputs("file://C:/x"),
		LookAlikes: inputs("FILE:///C:/x", "http://c:/x"),
		detect: func(s *subject) {
			if s.isFile() && s.HasAuthority && s.path() != "" && !s.isSlash(s.PathStart) {
				s.add(Host, s.PathStart, s.PathStart+len("C:"), recuts).moves = authoritySet | Path.set()
			}
		},
	}, {
		ID:         "drive-letter-bar",
		Title:      "A drive letter written with |",
		RFC:        rfcDoes("3.3", "Allows no | in a path."),
		WHATWG:     whatwgDoes("windows-drive-letter", "Takes it for a drive letter at the start of a file path, and writes a colon."),
		Matters:    "Only browsers know this old spelling. Other parsers reject it or look for a folder of that name.",
		Advice:     "Write C: for C|.",
		Examples:   append(inputs("file:///C|/x"), against("file:///a/b", "C|/x")...),
		LookAlikes: inputs("file:///a/C|/x", "http://a.example/C|/x"),
		detect: func(s *subject) {
			for _, bar := range s.walkDrives().bars {
				s.add(Path, bar-1, bar+1, rejects|reroutes)
			}
		},
	}, {
		ID:         "drive-letter-kept",
		Title:      "A path that climbs above its drive letter",
		RFC:        rfcDoes("5.2.4", "Removes a drive letter like any other segment."),
		WHATWG:     whatwgDoes("shorten-a-urls-path", "Never removes the drive letter of a file URL."),
		Matters:    "One reading stays on the drive, and the other names a path without one.",
		Advice:     "Write the full path.",
		Examples:   append(against("file:///C:/a/b", "../.."), inputs("file:///C:/../x")...),
		LookAlikes: append(against("file:///C:/a/b", "../x y"), against("file:///a/b", "../../x y")...),
		detect: func(s *subject) {
			for _, p := range s.walkDrives().kept {
				s.add(Path, p.Start, p.End, reroutes|alters)
			}
		},
	}, {
		ID:         "drive-letter-inherited",
		Title:      "An absolute path against a base with a drive letter",
		RFC:        rfcDoes("5.2.2", "Replaces the base's whole path."),
		WHATWG:     whatwgDoes("file-slash-state", "Keeps the base's drive letter in front."),
		Matters:    "Links in pages opened from a Windows disk work in a browser and point nowhere in other tools.",
		Advice:     "Write the drive letter, or use a relative path.",
		Examples:   against("file:///C:/a", "/x"),
		LookAlikes: append(against("file:///C:/a", "/D:/x y", "x y"), against("file:///a", "/x y")...),
		detect: func(s *subject) {
			if s.walkDrives().inherited {
				s.add(Path, s.PathStart, s.PathStart+1, reroutes|alters)
			}
		},
	}}
}

func (s *subject) isFileLocalhost() bool {
	return s.isFile() && s.host() != "" && s.readHost == ""
}

// fileTakesNoHost is true of "file:/x" against a file base with an empty host,
// where repeating the scheme changes nothing.
func (s *subject) fileTakesNoHost() bool {
	return s.isFile() && s.readHost == "" && s.isSlash(s.PathStart)
}

func (s *subject) startsWithDriveLetter() bool {
	return s.isFile() && s.PathEnd >= 2 && isDriveLetter(s.Text[:2]) && (s.PathEnd == 2 || s.isSlash(2))
}

func (s *subject) isDriveLetterBar(offset int) bool {
	return slices.Contains(s.walkDrives().bars, offset)
}

// driveEvents are the places where WHATWG's drive letter quirks come into play.
type driveEvents struct {
	inherited bool
	bars      []int   // a "|" became ":"
	kept      []Piece // the path was to be shortened, and was not
}

// walkDrives follows the depth of a file path as the path state builds it.
func (s *subject) walkDrives() (events driveEvents) {
	if !s.isFile() || s.path() == "" {
		return events
	}
	if s.drives != nil {
		return *s.drives
	}
	s.drives = &events
	depth, onDrive := 0, false
	shorten := func(start, end int) {
		if depth == 1 && onDrive {
			events.kept = append(events.kept, Piece{Path, start, end})
		} else {
			depth = max(depth-1, 0)
		}
	}
	first := true
	for start, end := range s.segments {
		segment := s.Text[start:end]
		if first && s.Relative && !isDriveLetter(segment) {
			basePath := s.base.whatwg.URL().Path()
			baseFirst, _, _ := strings.Cut(basePath[1:], "/")
			if onDrive = isDriveLetter(baseFirst); !s.isSlash(s.PathStart) {
				depth = strings.Count(basePath, "/")
				shorten(start, end)
			} else if onDrive {
				depth, events.inherited = 1, true
			}
		}
		first = false
		switch dots(segment) {
		case 2:
			shorten(start, end)
		case 0:
			if depth++; depth == 1 {
				if onDrive = isDriveLetter(segment); onDrive && segment[1] == '|' {
					events.bars = append(events.bars, start+1)
				}
			}
		}
	}
	return events
}

func isDriveLetter(s string) bool {
	return len(s) == 2 && (s[0]|0x20)-'a' < 26 && (s[1] == ':' || s[1] == '|')
}
