package shapes

import (
	"slices"
	"strings"
)

// everyday has URLs as programs and people write them. Many have the shape of a published bug.
func everyday() []Input {
	withScheme := split(
		"https://a.example/ https://user:pass@a.example:8443/dir/page.html?a=1&b=2#part "+
			"HTTPS://USER:PASS@A.EXAMPLE:8443/DIR/PAGE?A=B#PART",
		"https://a.example/@user/post https://a.example/wiki/A_(b) https://a.example/12:30:00 "+
			"https://a.example/app/[id]/page https://a.example/{id}",
		"https://a.example/web/2020/https://b.example/a?q https://a.example/a%20b%F6c https://a.example/a,b. "+
			"<https://a.example/> \"https://a.example/\"",
		"https://https://a.example/ https://a.example/a;jsessionid=1?q https://a.example/$1/$& https://a.example/%s/%n",
		"mailto:user@a.example mailto:User@A.Example,other@b.example?subject=a%20b&body=c+d mailto:?body=a "+
			"mailto://user@a.example",
		"tel:+1-555-0100;ext=1 tel:5550100 sms:81 sip:user:pass@a.example:5060;transport=tcp sip:[2001:db8::1] "+
			"news:a.b geo:1.5,-2.5 magnet:?xt=urn:a:b&dn=c",
		"urn:example:A:b%2Fc URN:Example:a?+r?=q#f tag:a.example,2020:a/b about:blank about:blank?q#f "+
			"javascript:a('b?c#d') javascript://a.example/%0Aa()",
		"data:,a data:text/plain;base64,YQ+/== data:text/html,<a>#f data:,a/../b data://a.example/,a "+
			"blob:https://a.example:443/id blob:null/id blob:/a",
		"view-source:http://a.example/a/../b jar:file:///a.jar!/b/../c jdbc:postgresql://a.example:5432/db?a=1 "+
			"ldap://[2001:db8::1]/c=GB?a?b",
		"git+ssh://git@a.example/a/b.git ssh://git@a.example:a/b.git ssh://git@a.example:22/~a s3://My_Bucket/a//b "+
			"redis://:pass@a.example:6379/0",
		"postgres://user:pass@a.example:1,b.example:2/db mongodb://a.example,b.example/db app://[::1],[::2]:81/db "+
			"postgres://user@/db?host=/run postgres://%2Frun%2Fdb/a",
		"unix:///run/a.sock unix:/run/a.sock sqlite:///:memory: "+
			"sqlite:////a.db tcp://:81 tcp://*:81 com.example.app:/callback?code=1 ftp://a.example/%2Fa;type=d",
	)
	withoutScheme := split(
		"a.example www.a.example/a a.example:81 a.example:81/a a.example:81?q localhost:81 192.0.2.1 192.0.2.1:81 "+
			"192.0.2.1: [::1] [::1]:81 ::1 :81 ://a.example",
		"user@a.example user:pass@a.example/a git@a.example:a/b.git //a.example:81/a //user:pass@a.example /a:81 "+
			"/a/b:81/ /a:81#f a/b:81 12:30 a%3Ab",
		"/redirect/http://b.example/ ?a:b #a:b *",
	)
	return slices.Concat(alone(withScheme, withoutScheme), against(withoutScheme, plainBase))
}

// lengths lists inputs with a part at, and just past, each length limit of the DNS or of a typical buffer.
// All of them are within the frames' own limits.
func lengths() []Input {
	runs := func(unit string, counts ...int) (texts []string) {
		for _, n := range counts {
			texts = append(texts, strings.Repeat(unit, n))
		}
		return texts
	}
	threeLabels := strings.Repeat(strings.Repeat("a", 63)+".", 3)
	return slices.Concat(
		alone(
			fill(runs("a", 63, 64, 256), "http://{}.example/", "http://ü.{}/", "http://ü{}.example/", "app://{}/"),
			fill(runs("a", 61, 62, 63),
				"http://"+threeLabels+"{}/", "http://"+threeLabels+"{}./", "http://ü."+threeLabels+"{}/"),
			fill(runs("a", 33, 41, 257), "{}://a.example/"),
			fill(runs("a", 256, 1025), inUsername, inPassword),
			fill(runs("a", 256, 2084, 8193), inPath, inQuery, inFragment),
			fill(runs("a", 65537), inPath, "data:,{}"),
			fill(runs("a.", 128), "http://{}example/"),
			fill(runs("0", 256), "http://a.example:{}81/", "http://{}1/"),
			fill(runs("/a", 33, 257), "http://a.example{}", "http://a.example{}/../b"),
			fill(runs("é", 400), inPath, inQuery),
			fill(runs("a=1&", 21, 1001), "http://a.example/?{}b=2"),
			// A scanner that takes 8, 16 or 32 bytes at a time may miss what follows a block.
			product(fill(runs("a", 7, 8, 15, 16, 31, 32), "http://a.example/{}"),
				[]string{" z", "\tz", "/../z", "?q#f"}),
			fill(runs("a", 7, 8, 15, 16, 31, 32), "http://{}Z.example/"),
		),
		against(fill(runs("../", 33, 257), "{}a"), plainBase),
	)
}
