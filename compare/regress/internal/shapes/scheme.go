package shapes

import "slices"

var specialSchemes = split("http https ws wss ftp file")

// Schemes are awkward schemes, and text that is nearly one, each with its ":".
var Schemes = split(
	"HTTP: Https: WS: wss: FTP: File: APP: x: C: a1: git+ssh: view-source: a.b: a+: a-: web+http: http+unix: httpx: "+
		"htt: files: gopher:",
	"blob: data: mailto: urn: about: javascript: 1a: 1: +a: -a: .a: a_b: : é: %68ttp: http:: url:http: "+
		"constructor: __proto__:",
)

// Slashes are the ways to write, or miswrite, the "//" before an authority.
var Slashes = slices.Concat([]string{""}, sequences(split(`/ \`), 3),
	split(`//// ///// /\/\ %2F%2F /%2F /%5C /./ /.//`))

func schemes() []Input {
	return slices.Concat(
		alone(fill(Schemes, "{}//A.example/a/../b", "{}a.example/a")),
		against(fill(Schemes, "{}a"), plainBase),
		against(product(split("http: HTTP: https: app: file:"), split(" a /a ../a ?q #f")),
			"http://a.example/dir/page?old", "app://a.example/dir/page?old"),
		eachSchemeAsBase(),
		// A parser may look the scheme up before it lowercases it.
		alone(product(split("HTTP: hTTps: FILE: APP:"),
			split(`a.example /a.example ///a.example \\a.example\a //a.example //a.example/?' `+
				`//0xC0.0.2.1/ ///C|/..`))),
	)
}

// eachSchemeAsBase has the references whose reading depends on the scheme that they inherit.
func eachSchemeAsBase() (inputs []Input) {
	for _, scheme := range append(slices.Clone(specialSchemes), "app") {
		texts := split(scheme+":a", scheme+":/a", scheme+":#f",
			`ws:a ..\a \\b.example ?' //B.Example //b.example:21 //b.example:80 //b.example:443 //0xC0.0.2.1`)
		inputs = append(inputs, against(texts, scheme+"://a.example/dir/page")...)
	}
	return inputs
}

func slashes() []Input {
	return slices.Concat(
		alone(
			fill(Slashes, "http:{}a.example/a", "app:{}a.example/a", "file:{}a.example/a", "{}a.example/a"),
			product(specialSchemes, split(`: :/ :/// :\\`), split("a.example/a")),
		),
		against(fill(Slashes, "{}b.example/a", "http:{}b.example/a", "https:{}b.example/a"), plainBase),
		against(fill(Punctuation, "http:{}/b.example"), plainBase),
		against(fill(Slashes, "{}b.example/a"), "app://a.example/dir/page", "file://a.example/dir/page"),
	)
}

// emptyComponents lists inputs in which each component is in turn absent, empty and filled.
func emptyComponents() []Input {
	authorities := product(split(" @ user:pass@"), split(" a.example [::1]"), split(" : :81"))
	ends := product(split(" / /a"), split(" ? ?q"), split(" # #f"))
	return alone(
		fill(authorities, "http://{}", "http://{}/a", "app://{}", "app://{}/a", "//{}"),
		fill(ends, "http://a.example{}", "app://a.example{}", "app://{}", "app:{}", "app:a{}", "file://{}", "{}"),
	)
}

// Drives are the ways to start the path of a file URL with a Windows drive letter, and near misses.
var Drives = split(`CD C: C:/ C:a/.. C:/a c:/a C| C|/a Z|/a C:a C|a C:\a C:?q C|#f C:/.. ` +
	`C|/../a C:/a/../../b C%3A/.. C%7C/a CD:/.. 1:/.. a/C:/.. a/C|/b ./C|/a`)

func fileURLs() []Input {
	return slices.Concat(
		alone(
			fill(Drives, "file:///{}", "file://{}", "file:{}", "file://a.example/{}", "http://a.example/{}"),
			product(split("file://"),
				split("localhost localhost. %6Cocalhost ｌocalhost . user@a.example a.example:81 a.example: "+
					"127.0.0.1 \u00ad"),
				split(" /a /C:/a //a")),
			split(`C:\dir\a.txt C:/dir/a.txt \\a.example\share\a file:////a.example/share/a file:/C|/a file:////C|`+
				`/a file:///a//b file:///..//a file:. file:.. file:?q file:#f`),
		),
		against(Drives, "file:///D:/dir/page"),
		against(split(` a . .. ../../.. / /a \a /.. // ///a //b.example //localhost/a /D:/a /D|/a //D:/a D| file: `+
			`file:a file:/a file:.. file:D| ?q #f`),
			"file:///C:/dir/page?old#old", "file:///C:", "file:///dir/C:", "file://a.example/C:/page",
			"file:///C|/page"),
	)
}
