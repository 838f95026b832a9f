package rfc

import (
	"bytes"
	"cmp"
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
	if strict && steps == nil {
		if target, ok := r.resolvePlain(ref); ok {
			target.valid = valid
			return target
		}
	}

	base, target := r.parts(), ref.parts()
	if !strict && strings.EqualFold(target.scheme, base.scheme) {
		target.scheme = ""
	}
	switch {
	case target.scheme != "":
		target.path = removeDotSegments(target.path, steps)
	case target.hasAuthority():
		target.scheme = base.scheme
		target.path = removeDotSegments(target.path, steps)
	case target.path == "":
		target.scheme, target.authority, target.path = base.scheme, base.authority, base.path
		if target.query == "" {
			target.query = base.query
		}
	default:
		target.scheme, target.authority = base.scheme, base.authority
		if target.path[0] != '/' {
			target.path = merge(&base, target.path)
			steps.add("5.2.3", "merge with the base's path", target.path)
		}
		target.path = removeDotSegments(target.path, steps)
	}
	return target.recompose(valid)
}

// merge is section 5.2.3.
func merge(base *parts, path string) string {
	if base.hasAuthority() && base.path == "" {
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
		startsSegment := i == 0 || path[i-1] == '/'
		endsSegment := end == len(path) || path[end] == '/'
		if startsSegment && endsSegment {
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
		var action string
		switch segment {
		case ".", "..": // 2A and 2D
			action = "remove a leading dot segment"
			in = strings.TrimPrefix(rest, "/")
		case "/.": // 2B
			action = `remove "."`
			in = cmp.Or(rest, "/")
		case "/..": // 2C
			action = `remove ".." and the segment before it`
			in = cmp.Or(rest, "/")
			lastSegment := max(bytes.LastIndexByte(out, '/'), 0)
			out = out[:lastSegment]
		default: // 2E
			out = append(out, segment...)
			in = rest
			continue
		}
		if steps.hasRoom() {
			steps.add("5.2.4", action, string(out)+in)
		}
	}
	return string(out)
}
