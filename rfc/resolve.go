package rfc

import (
	"bytes"
	"strings"
)

// Resolve returns the target of ref with r as its base, by the strict
// algorithm of section 5.2. The base's fragment plays no part. Lenient splits
// are resolved like any other; the target is valid when ref is valid and r is a
// valid URI.
func (r Reference) Resolve(ref Reference) Reference { return r.resolve(&ref, true, nil) }

// ResolveNonStrict is [Reference.Resolve] as the backward-compatible parser of
// section 5.2.2 does it: a scheme in ref that equals the base's is ignored.
func (r Reference) ResolveNonStrict(ref Reference) Reference { return r.resolve(&ref, false, nil) }

func (r *Reference) resolve(ref *Reference, strict bool, steps *trace) Reference {
	valid := r.valid && r.schemeEnd > 0 && ref.valid
	// The two commonest kinds of reference come through whole.
	switch path := ref.text[ref.pathStart:ref.pathEnd]; {
	case hasDotSegments(path):
	case strict && ref.schemeEnd > 0:
		target := *ref
		target.valid = valid
		return target
	case ref.pathStart == 0 && at(path, 0, '/') && r.hostStart > 0:
		n := r.pathStart
		return Reference{r.text[:n] + ref.text, r.schemeEnd, r.hostStart, r.hostEnd, n, n + ref.pathEnd, n + ref.queryEnd, valid}
	}

	base, t := r.parts(), ref.parts()
	if !strict && strings.EqualFold(t.scheme, base.scheme) {
		t.scheme = ""
	}
	switch {
	case t.scheme != "":
		t.path = removeDotSegments(t.path, steps)
	case t.defined():
		t.scheme = base.scheme
		t.path = removeDotSegments(t.path, steps)
	case t.path == "":
		t.scheme, t.authority, t.path = base.scheme, base.authority, base.path
		if t.query == "" {
			t.query = base.query
		}
	default:
		t.scheme, t.authority = base.scheme, base.authority
		if t.path[0] != '/' {
			t.path = merge(&base, t.path)
			steps.add("5.2.3", "merge with the base's path", t.path)
		}
		t.path = removeDotSegments(t.path, steps)
	}
	return t.recompose(valid)
}

// merge is section 5.2.3.
func merge(base *parts, path string) string {
	if base.defined() && base.path == "" {
		return "/" + path
	}
	return base.path[:strings.LastIndexByte(base.path, '/')+1] + path
}

// RemoveDotSegments is the remove_dot_segments routine of section 5.2.4.
func RemoveDotSegments(path string) string { return removeDotSegments(path, nil) }

func hasDotSegments(path string) bool {
	for i := find(path, 0, '.'); i < len(path); i = find(path, i+1, '.') {
		end := i + 1
		if at(path, end, '.') {
			end++
		}
		if (i == 0 || path[i-1] == '/') && (end == len(path) || path[end] == '/') {
			return true
		}
	}
	return false
}

func removeDotSegments(in string, steps *trace) string {
	if !hasDotSegments(in) {
		return in
	}
	out := make([]byte, 0, len(in))
	for in != "" {
		end := find(in, 1, '/')
		segment, rest := in[:end], in[end:]
		action := `remove "."`
		switch segment {
		case ".", "..": // 2A and 2D
			in, action = strings.TrimPrefix(rest, "/"), "remove a leading dot segment"
		case "/..": // 2C
			out, action = out[:max(bytes.LastIndexByte(out, '/'), 0)], `remove ".." and the segment before it`
			fallthrough
		case "/.": // 2B
			if in = rest; in == "" {
				in = "/"
			}
		default: // 2E
			out, in = append(out, segment...), rest
			continue
		}
		if steps.open() {
			steps.add("5.2.4", action, string(out)+in)
		}
	}
	return string(out)
}
