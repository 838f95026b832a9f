package compare

import (
	"github.com/urlrift/urlrift/rfc"
)

// fileCauses are the rules that WHATWG has for file URLs alone.
func fileCauses() []Cause {
	return []Cause{{
		ID:         "file-localhost",
		Title:      "localhost in a file URL",
		RFC:        rfcDoes("3.2.2", "Keeps the host, but notes that an empty host means the same."),
		WHATWG:     whatwgDoes("file-host-state", "Replaces localhost with the empty host."),
		Matters:    "Code that takes any host for a network share treats the two spellings differently.",
		Advice:     "Write the URL as WHATWG gives it, with an empty host.",
		Examples:   inputs("file://localhost/x"),
		LookAlikes: inputs("http://localhost", "FILE://localhost./x"),
		detect: func(d *detection) {
			if d.isFileLocalhost() {
				d.addHost(spellingOnly)
			}
		},
	}, {
		ID:    "file-empty-host",
		Title: "A file URL without //",
		RFC:   rfcDoes("3", "Finds no host, and leaves the path as written."),
		WHATWG: whatwgDoes("file-state",
			"Adds an empty host, and makes the path start with /."),
		Matters: "Tools write both file:/a and file:///a, so one file gets two URLs. " +
			"A path meant as relative lands at the root.",
		Advice:     "Write the whole URL as WHATWG gives it, if a path from the root was meant.",
		Examples:   inputs("file:/x", "file:x"),
		LookAlikes: inputs("FILE:///x", "X:/x"),
		detect: func(d *detection) {
			usesBase := d.Relative && !d.fileTakesNoHost()
			if d.HasAuthority || d.AfterScheme == 0 || usesBase {
				return
			}
			added := d.add(Host, 0, d.AfterScheme, spellingOnly)
			if !d.isSlash(d.PathStart) {
				added.severities = canCausePath | canCauseContent
				added.affects |= Path.set()
			}
		},
	}, {
		ID:    "file-authority",
		Title: "Credentials or a port in a file URL",
		RFC:   rfcDoes("3.2", "Allows credentials and a port with any scheme."),
		WHATWG: whatwgDoes("file-host-state",
			"Reads them as part of the host, and rejects the URL for the @ or the colon."),
		Matters:    "A generic validator passes a URL that WHATWG rejects.",
		Advice:     "Remove the credentials and port, or use the scheme of the protocol that needs them.",
		Examples:   inputs("file://a.example:1/", "file://u@a.example/"),
		LookAlikes: inputs("file://C:/x", "file://[v1.a:b]/"),
		when:       whenRejected,
		detect: func(d *detection) {
			authority := rfc.Split("//" + d.host())
			if userinfo, ok := authority.Userinfo(); ok {
				d.add(Userinfo, d.HostStart, d.HostStart+len(userinfo)+1, canCauseVerdict)
			}
			if port, ok := authority.Port(); ok {
				d.add(Port, d.HostEnd-len(port)-1, d.HostEnd, canCauseVerdict)
			}
		},
	}, {
		ID:    "drive-letter-as-host",
		Title: "A drive letter where the host belongs",
		RFC:   rfcDoes("3.2", "Takes the drive letter for the authority."),
		WHATWG: whatwgDoes("file-invalid-windows-drive-letter-host",
			"Moves the letter into the path, and leaves the host empty."),
		Matters: "Such a URL comes from putting file:// before a Windows path. " +
			"Other parsers lose the drive, or look for a machine named C.",
		Advice:     "Write three slashes before the drive letter.",
		Examples:   inputs("file://C:/x"),
		LookAlikes: inputs("FILE:///C:/x", "http://c:/x"),
		detect: func(d *detection) {
			if d.HasAuthority && d.path() != "" && !d.isSlash(d.PathStart) {
				drive := d.add(Host, d.PathStart, d.PathStart+len("C:"), canCauseAnyDifference)
				drive.affects = authoritySet | Path.set()
			}
		},
	}, {
		ID:    "drive-letter-bar",
		Title: "A drive letter written with |",
		RFC:   rfcDoes("3.3", "Allows no | in a path."),
		WHATWG: whatwgDoes("windows-drive-letter",
			"Takes C| for a drive letter at the start of a file path, and writes a colon."),
		Matters: "Only WHATWG knows this old spelling. Other parsers reject it or look for a folder of that name.",
		Advice: "Write the whole URL as WHATWG gives it. " +
			"Do not just change a leading C| to C:, which is read as a scheme.",
		Examples:   append(inputs("file:///C|/x"), against("file:///a/b", "C|/x")...),
		LookAlikes: inputs("file:///a/C|/x", "http://a.example/C|/x"),
		detect: func(d *detection) {
			for _, bar := range d.driveQuirks().bars {
				d.add(Path, bar-1, bar+1, canCauseVerdict|canCausePath)
			}
		},
	}, {
		ID:         "drive-letter-kept",
		Title:      "A path that climbs above its drive letter",
		RFC:        rfcDoes("5.2.4", "Lets .. remove the drive letter, like any other segment."),
		WHATWG:     whatwgDoes("shorten-a-urls-path", "Never removes the drive letter of a file URL."),
		Matters:    "One reading stays on the drive, and the other has no drive.",
		Advice:     "Write the whole URL as WHATWG gives it.",
		Examples:   append(against("file:///C:/a/b", "../.."), inputs("file:///C:/../x")...),
		LookAlikes: append(against("file:///C:/a/b", "../x y"), against("file:///a/b", "../../x y")...),
		detect: func(d *detection) {
			for _, p := range d.driveQuirks().kept {
				d.add(Path, p.Start, p.End, canCausePath|canCauseContent)
			}
		},
	}, {
		ID:     "drive-letter-inherited",
		Title:  "An absolute path against a base with a drive letter",
		RFC:    rfcDoes("5.2.2", "Replaces the base's whole path, drive letter included."),
		WHATWG: whatwgDoes("file-slash-state", "Puts the base's drive letter before the new path."),
		Matters: "In a page opened from a Windows disk, " +
			"WHATWG stays on the drive and other tools lose the drive.",
		Advice:     "Write the whole URL as WHATWG gives it, with the drive letter.",
		Examples:   against("file:///C:/a", "/x"),
		LookAlikes: append(against("file:///C:/a", "/D:/x y", "x y"), against("file:///a", "/x y")...),
		detect: func(d *detection) {
			if d.driveQuirks().inherited {
				d.add(Path, d.PathStart, d.PathStart+1, canCausePath|canCauseContent)
			}
		},
	}}
}

func (d *detection) isFileLocalhost() bool {
	return d.isFile() && d.host() != "" && d.whatwgHost == ""
}

// fileTakesNoHost is true of "file:/x" against a file base with an empty host,
// where repeating the scheme changes nothing.
func (d *detection) fileTakesNoHost() bool {
	return d.isFile() && d.whatwgHost == "" && d.isSlash(d.PathStart)
}
