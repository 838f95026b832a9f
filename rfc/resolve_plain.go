package rfc

import "strings"

// resolvePlain resolves the commonest references without taking them apart: their
// target is a start of the base followed by an end of the reference. A test holds it
// equal to the steps of section 5.2.
func (r *Reference) resolvePlain(ref *Reference) (target Reference, ok bool) {
	path := ref.Path()
	if ref.schemeEnd > 0 {
		return *ref, !hasDotSegments(path)
	}
	if ref.hostStart > 0 || r.hostStart == 0 {
		return Reference{}, false
	}
	var keep int // how much of the base stays
	rest := path
	switch {
	case ref.queryEnd == 0:
		keep = r.queryEnd
	case path == "":
		keep = r.pathEnd
	case path[0] == '/':
		keep = r.pathStart
	case r.pathStart < r.pathEnd && !hasDotSegments(r.Path()):
		keep, rest = r.folderOf(path)
	default:
		return Reference{}, false
	}
	if hasDotSegments(rest) {
		return Reference{}, false
	}
	dropped := len(path) - len(rest)
	target = *r
	target.text = r.text[:keep] + ref.text[dropped:]
	target.queryEnd = keep + ref.queryEnd - dropped
	if ref.queryEnd > 0 {
		target.pathEnd = keep + len(rest)
	}
	return target, true
}

// folderOf returns the end of the folder of r to which a relative path's leading
// "../" and "./" point, and the rest of that path.
func (r *Reference) folderOf(path string) (end int, rest string) {
	own := r.Path()
	slash := strings.LastIndexByte(own, '/')
	for {
		if rest, ok := strings.CutPrefix(path, "../"); ok {
			path = rest
			slash = max(strings.LastIndexByte(own[:slash], '/'), 0)
		} else if path, ok = strings.CutPrefix(path, "./"); !ok {
			return r.pathStart + slash + 1, path
		}
	}
}
