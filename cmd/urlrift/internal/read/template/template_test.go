package template

import (
	"slices"
	"strings"
	"testing"
)

func TestPlaceholders(t *testing.T) {
	for link, want := range map[string][]string{
		`{{ a | f: "b" }}/c{% if d %}`:    {`{{ a | f: "b" }}`, "{% if d %}"},
		"{{{ a }}}/${f({b})}/#{c}":        {"{{{ a }}}", "${f({b})}", "#{c}"},
		"<%= a %>/<?php b ?>/[% c %]":     {"<%= a %>", "<?php b ?>", "[% c %]"},
		"%PUBLIC_URL%/{id}/%s/%(name)s":   {"%PUBLIC_URL%", "{id}", "%s", "%(name)s"},
		"${{ f('{0}/{1}', a) }}/b":        {"${{ f('{0}/{1}', a) }}"},
		"/a/{% static ":                   {"{% static "},
		`?q={"a":1}`:                      nil,
		"/%C3%A9%20/%DEAD%20/100%sure":    nil,
		"/a{b/c[d]/50%s":                  nil,
		"?id={6B29FC40-CA47-1067-B31D-0}": nil,
	} {
		var got []string
		for _, span := range Placeholders(link) {
			got = append(got, link[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func TestFill(t *testing.T) {
	for link, want := range map[string][]string{
		"{{ s }}://{{ h }}:{{ p }}/":                 {"https://zq1qz:54321/"},
		"http://h:80{{ path }}":                      {"http://h:80/zq0qz"},
		"http://[{{ a }}]/":                          {"http://[2001:db8::1]/"},
		"/{% if a %}b{% else %}c d{% endif %}/e":     {"/b/e", "/c d/e"},
		"{{- if a }}\n  {{- b -}}\n{{- end -}}\n  /": {"zq1qz/"},
	} {
		var got []string
		for _, filled := range Fill(link) {
			got = append(got, filled.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", link, got, want)
		}
	}
}

func TestAFilledLinkLeadsBackToTheWrittenOne(t *testing.T) {
	const link = "{{ cdn }}/a b/{{ c d }}"
	filled := Fill(link)[0]
	space := strings.Index(filled.Text, " ")
	if span, isAround := filled.Written(space, space+1); span != (Span{11, 12}) || !isAround {
		t.Errorf("the space is at %v, %t", span, isAround)
	}
	if _, isAround := filled.Written(1, 2); isAround {
		t.Error("a value is taken for the text around it")
	}
	if got, ok := filled.Restore(strings.ReplaceAll(filled.Text, " ", "%20")); got != "{{ cdn }}/a%20b/{{ c d }}" ||
		!ok {
		t.Errorf("got %q, %t", got, ok)
	}
	if got, ok := filled.Restore("/elsewhere"); ok {
		t.Errorf("got %q, with no placeholder", got)
	}
}

func TestRevealUndoesHide(t *testing.T) {
	const link = `a b{{ f("c", 'd') | e }}`
	hiddenLink := Hide(link, Tags(link))
	if strings.ContainsAny(hiddenLink[len("a b"):], delimiters) || Reveal(hiddenLink) != link {
		t.Errorf("hidden as %q, and revealed as %q", hiddenLink, Reveal(hiddenLink))
	}
}
