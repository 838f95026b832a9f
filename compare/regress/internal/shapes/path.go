package shapes

import "slices"

// Segments are dot segments in each spelling, and segments that are nearly one.
var Segments = split(
	". .. %2e %2E %2e%2e %2E%2E %2e%2E %2E%2e .%2e .%2E %2e. %2E. %252e%252e %c0%ae%c0%ae",
	`... .... .a ..a a. a.. a..b %2ea %2e%2e%2e ..; ..;a=1 .;a ..%2F ..%2fa a%2F.. ..%5C ..\a a\.. ..%00 ..%20`,
)

// Queries are awkward queries, each with its "?".
var Queries = split(
	"? ?a ?a= ?=1 ?= ?a=1&b=2 ?b=2&a=1 ?a=1&a=2 ?a=2&b=3&a=1 ?a=1&a=1 ?a&b ?a=&b= ?a&a=1 ?a=1& ?&a=1 ?a=1&&b=2 ?& "+
		"?a==1 ?a=1=2&b=3 ?a=YQ==&b=2",
	"?a=1;b=2 ?a=1&amp;b=2 ?a=1&copy=2 ?a=1,2&b=3 ?A=B&a=b ?2=b&1=a ?a=01&b=1.0&c=true ?a.b=1&c-d=2 "+
		"?__proto__=1&toString=2",
	"?a=x+y&b=2 ?a=x%20y&b=2 ?a=x%2By&b=2 ?a=x%2by+z%20 ?a+b=1 ?a=x%26y&b=2 ?a=1%26b%3D2 ?a%3Db=1&c=2 ?a=%23&b=2 "+
		"?a=100%25&b=2 ?a=100%&b=2 ?a=%2526&b=2",
	`?a[]=1&a[]=2 ?a[b]=1 ?a%5B%5D=1&a%5B%5D=2 ?a={"b":1} ?a='b'&c=2 ?a=b|`+
		`c ?a=é&b=%C3%A9 ?a=%E9&b=2 ?a=%7e&b=~ ?a=*&b=(c)! ?a=%zz`,
	`?? ??a=1 ?a=1?b=2 ?/ ?a=/b/../c ?/./ ?a=b//c ?a=b\c ?a=b:81 ?a=user@b.example ?next=http://b.example/a?b=1&c=2 `+
		`?next=//b.example/ ?next=http%3A%2F%2Fb.example%2F`,
)

// Fragments are awkward fragments, each with its "#".
var Fragments = split(
	`# ## #a#b #a# #? #a?b=1 #a=1&b=2 #/a/../b #!/a #//b.example/ #http://b.example/ #@b.example #a:81 #:~:text=a,b ` +
		`#A #a+b #a%20b #%23 #% #é #a\b #a[0] #{|}`,
)

func pathSegments() []Input {
	paths := sequences(split("/a / /. /.."), 3)
	rootless := product(split("a . .."), append(sequences(split("/a / /. /.."), 2), ""))
	return slices.Concat(
		alone(
			fill(paths, "http://a.example{}", "app:{}"),
			fill(rootless, "app:{}"),
			fill(Segments, "http://a.example/a/b/{}/c", "http://a.example/a/b/{}", "app://a.example/a/b/{}/c"),
			fill(split(". .. %2e %2e%2e"), "http://a.example/{}", "http://a.example/a/b/{}?q",
				"http://a.example/a/b/{}#f", "file:///a/b/{}/c", "app:a/b/{}/c", "/a/b/{}/c", "{}/a",
				`http://a.example/a\b\{}\c`, `app://a.example/a\b\{}\c`, "http://a.example/a/b%2Fc/{}/d",
				"http://a.example/a/b;c/{}/d", "http://a.example/a/.b/{}/c",
				"http://a.example/{}?q", "http://a.example/{}#f", "http://a.example/a/{}/?q#f",
				"http://a.example/a/b/c/{}/{}/d", "http://a.example/a/{}/b?c/{}/d#e/{}/f",
				"http://a.example/{}//a", "app://a.example/{}//a", `file:///a\b\{}\c`),
			fill(split("/a/b/c/../../d /a/b/../c/../d /a/../../../b /a/././b /a/b//../c /a/b/..//c /a///b /A/b/ "+
				"/a/index.html /a;b=1/c;d=2 /a; /a:81/b /a:99999 /@a /~a /* /http://b.example/a"),
				"http://a.example{}", "app://a.example{}", "//a.example{}", "{}"),
		),
		against(slices.Concat(rootless, fill(Segments, "{}", "{}/c", "/a/{}/c")), "http://a.example/a/b/page"),
		against(fill(split(". .."), "{}?q", "{}#f", "{}/?q", "/{}?q", "/{}#f", "/{}//a", "a/{}/b:c", "{}/{}/",
			"//b.example/{}", "//b.example/{}//a"),
			"http://a.example/a/b/page", "app:/a/page"),
	)
}

// opaquePaths lists inputs such as "mailto:a/../b", whose path has something that a hierarchical path would
// escape or remove.
func opaquePaths() []Input {
	paths := []string{
		"a b", " a", "a  ?q", "a  #f", "a ?", "a #", "é", "a/../b", `a\b`, "a%2Fb%20c", "a?b c#d e", "A#f#g",
	}
	return slices.Concat(
		alone(fill(paths, "app:{}", "data:,{}", "javascript:{}", "mailto:{}", "blob:https://a.example/{}")),
		against([]string{"", "#f", " #f", "?q", "a#f"}, "app:a b", "app:a ?old", "app:a #old"),
	)
}

func queries() []Input {
	return slices.Concat(
		alone(fill(Queries, "http://a.example/a{}", "app:a{}")),
		against(Queries, plainBase+"?old=1"),
		alone(fill(split("?a=x+y&b=%2B%26%3D%20 ?b=2&a=1&b=&c"),
			"https://a.example{}", "http://a.example/a{}#f", "app://a.example/{}", "file:///a{}", "/a{}", "{}")),
		alone(fill(split("?a=/b ?a=b:81 ?a=user@b.example ?a=http://b.example/"),
			"http://a.example{}", "//a.example{}", "/a{}", "a{}", "http://a.example/{}#f")),
	)
}

func fragments() []Input {
	return slices.Concat(
		alone(fill(Fragments, "http://a.example{}", "http://a.example/a?q{}", "app:a{}")),
		against(Fragments, plainBase+"?old#old"),
	)
}
