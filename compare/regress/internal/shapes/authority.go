package shapes

import (
	"slices"
	"strings"
)

// Userinfos are awkward userinfos, each with its "@".
var Userinfos = split(
	"user@ user:pass@ @ :@ user:@ :pass@ ::@ user::pass@ user:pa:ss@ user:pass:@ User:PaSS@ anonymous:@ 81@ "+
		"user:81@ user:99999@",
	"@@ @user@ user@@ us@er@ user:p@ss@ us@er:pass@ u@v@w@ u:p@v:q@ user@b.example:pass@ user%40b.example:pass@ "+
		"user:p%40ss@",
	"%40@ %3A@ %C3%A9:%c3%a9@ user:%2F%3F%23@ us%3Aer:pass@ user%3Apass@ user:pa%3Ass@ %41@ %@ us+er:pa+ss@ "+
		"user;a=b@ u;=@ !$&'()*+,;=@ u[@ u:p^|@ é:é@",
	`b.example@ b.example:80@ b.example\@ dom\user:pass@ 192.0.2.1@ [::1]@ user:[pass]@ user:pa/ss@ user:pa?ss@ `+
		`user:pa#ss@`,
)

// Names are awkward hosts that are not addresses.
var Names = split(
	"A.Example ABCDEFGHIJKLMNOPQRSTUVWXYZ.example localhost LOCALHOST localhost. "+
		"a www.a.example a.b.c.d.e.example null",
	"a.example. a.example.. .a.example a..example . .. "+
		"_svc.example a_b.example a.ex_ample -a.example a-.example ab--c.example - *.example",
	"1a.example 1.example a.1a a.b1 0x.example a.0xg 192.0.2.1.example 192.0.2.1a dead.beef 1e3 v1.a a!b.example "+
		"a{b}.example a|b a,b.example",
	"%61.example %41.example a%2Eexample a.example%2e %2561.example b%C3%BCcher.example b%c3%9ccher.example "+
		"b%FCcher.example %zz a%C2%ADb.example",
	"bücher.example BÜCHER.example bu\u0308cher.example bücher.EXAMPLE bücher.example. "+
		"a.bücher bücher.bücher ü..example 例え.テスト пример.example ☃.example",
	"fuß.example süß.example FUẞ.example βόλος.example ΒΌΛΟΣ.example ａ.example Ａ.example "+
		"a。example a.example。 ﬁ.example ™.example Ⅷ.example 𝐚.example \u212a.example",
	"ü_x.example ü--x.example üb--x.example -ü.example ü-.example ü!.example ü%41.example \u00ad "+
		"\u00ad.example a\u00adb \u0301a.example",
	// joiners, in a context that allows them and not (RFC 5892), and right-to-left labels (RFC 5893)
	"a\u200cb.example a\u200db क्\u200dष.example نامه\u200cای.example l·l.example a·b.example "+
		"אa.example א.example א1.example 1א.example א.1a ℵ.a1.1a مثال.example",
	"xn--bcher-kva.example XN--BCHER-KVA.example xn--bcher-KVA.example xn--fu-hia.example xn--ls8h.example "+
		"ü.xn--bcher-kva %78n--bcher-kva.example",
	"xn--a.example XN--A ü.xn--a xn-- xn--.example xn--abc-.example ü.xn--abc- xn--ü.example "+
		"xn--99999999999.example axn--b.example",
)

// IPv4Addresses are hosts that are, or nearly are, an IPv4 address.
var IPv4Addresses = split(
	"192.0.2.1 0.0.0.0 255.255.255.255 127.0.0.1 9.10.99.100 199.200.249.250 192.0.2.1. 192.0.2.1.. "+
		".192.0.2.1 192..2.1 1..2 192.0.2. 1.2.3.4.5 1.2.3.4.0",
	// each limit, and one past it
	"256.0.2.1 192.256.2.1 192.0.256.1 192.0.2.256 192.0.2.999 192.0.2.1000 192.0.65535 192.0.65536 192.16777215 "+
		"192.16777216 256.1",
	"0 1 256 2147483647 2147483648 3221225985 4294967295 4294967296 7516193281 18446744073709551617 "+
		"99999999999999999999 192.0.2.4294967297",
	"192.0.2 192.0.514 192.513 127.1 192.513. 1.",
	"0300.0.2.1 192.0.2.010 192.0.2.01 192.000.002.001 192.0.2.00 192.0.2.08 09.0.2.1 09 00 0377.0.0.1 0400.0.0.1 "+
		"030000001001 037777777777 040000000000 0000000000000300.0.2.1",
	"0xC0.0.2.1 0Xc0.0.2.1 192.0.2.0xA 0xc0.0x0.0x2.0x1 0xc0.0250.513 0xC0000201 0xffffffff 0x100000000 0x100.0.0.1 "+
		"0x 0x.0x.0x.0x 192.0.2.0x 0x00000000000c0.0.2.1 0xg 0xffffffffffffffffg",
	// what a language's own number parser takes
	"192.0.2.+1 192.0.2.-1 +192.0.2.1 1.2.3.+4 1.+2.3 0x-1 0x+1 -1 1_0 192.0.2.1_0 0b1.0.2.1 0o7.0.2.1 192.0.2.1e1 "+
		"192.0.2.a",
	// names that end in a number
	"a.1 a.example.1 a.example.1. a.0x1f a.0X a.09 a.-1 a.0.2.1 ü.1 a.99999999999999999999",
	"%31%39%32.0.2.1 192%2E0.2.1. 192.0.2.1%2E 192%2E0.2.1 192.0.2.%31. "+
		"%30xc0.0.2.1 １９２.０.２.１ 192。0。2。1 ０ｘｃ０.0.2.1 19\u00ad2.0.2.1",
)

// IPLiterals are hosts that are, or nearly are, an address in brackets.
var IPLiterals = split(
	"[2001:db8::1] [::] [::1] [1::] [::0] [2001:DB8::A] [2001:0db8::0001] [::01] [::00001] [::10000] [::ffff] [::g] "+
		"[::0x1] [::+1] [::-1] [fe80::1] [::80]",
	// which run of zeros is compressed
	"[1:2:3:4:5:6:7:8] [0:0:0:0:0:0:0:0] [0:0:0:0:0:0:0:1] [1:0:0:0:0:0:0:0] [1:0:3:4:5:6:7:8] [1:0:0:4:5:0:0:8] "+
		"[1:0:0:4:0:0:0:8] [1:0:0:0:5:0:0:8]",
	"[0:0:3:4:5:6:0:0] [0:2:3:4:5:6:7:0] [1::4:0:0:0:8] [10:0:0:100:0:1000:0:0] "+
		"[ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff]",
	// the count of pieces
	"[1:2:3:4:5:6:7::] [::2:3:4:5:6:7:8] [1:2:3::5:6:7:8] [1:2:3:4::5:6:7:8] [1:2:3:4:5:6:7:8::] "+
		"[::1:2:3:4:5:6:7:8] [1:2:3:4:5:6:7] [1:2:3:4:5:6:7:8:9] [1:2]",
	"[1::2::3] [:::] [:::1] [1:::2] [:1] [:1::2] [1:] [1::2:] [:] [1:2:3:4:5:6:7:] [] [1]",
	"[::ffff:192.0.2.1] [::FFFF:c000:201] [::192.0.2.1] [64:ff9b::192.0.2.1] [1:2:3:4:5:6:192.0.2.1] "+
		"[1:2:3:4:5:6:7:192.0.2.1] [1:2:3:4:5:192.0.2.1] [::255.255.255.255] [::0.0.0.0]",
	"[::192.0.2] [::192.0.2.1.1] [::192.0.2.01] [::192.0.2.256] [::192.0.2.1.] [::192..2.1] [::0xc0.0.2.1] "+
		"[::192.0.2.1:1] [192.0.2.1::] [192.0.2.1]",
	"[fe80::1%25eth0] [fe80::1%eth0] [fe80::1%1] [fe80::1%25] [fe80::1%] [fe80::1%2525a] [fe80::1%25a%20b] "+
		"[::ffff:192.0.2.1%25a] [::%31] [%3A%3A1] %5B::1%5D %5B%3A%3A1%5D [::1/64]",
	"[v1.a] [v7.a+b] [vF.1] [V1.-] [VA.b:c] [v10.Name] [v.a] [v1.] [v1] [vg.a] [v1.%41]",
	"[a.example] [::1 ::1] ::1 2001:db8::1 [[::1]] [::1]] [::1]a a[::1] a.[::1] [::1].example [::1][::2] "+
		"a[b].example ]::1[",
)

// Ports are awkward ports, each with its ":".
var Ports = split(
	": :0 :00 :1 :8 :80 :080 :0080 :443 :21 :8080 :010 :09 :0000000000000000000081 :32767 :32768 :65535 :065535 "+
		":65536 :99999 :100000",
	// 65616 and the later numbers that end in 76 or 96 are 80 once they overflow
	":65616 :2147483647 :2147483648 :4294967296 :4294967376 :9223372036854775808 :18446744073709551696 "+
		":99999999999999999999",
	":-1 :-0 :+81 :8a :a8 :0x50 :1e3 :8_1 :81.0 :81,82 :http :%38%31 :: ::81 :81: :81:82 :80:80",
)

func credentials() []Input {
	return slices.Concat(
		alone(fill(Userinfos, "http://{}a.example/", "app://{}a.example:81")),
		alone(fill(split("@ :@ user@ user:@ :pass@ u@v@ u[@"), "http://{}/a.example", "http://{}[::1]:81/",
			"https://{}a.example:443", "ftp://{}a.example?q", "//{}a.example")),
		against(fill(split("user@ user:pass@ @ :@ u@v@"),
			"//{}b.example/", "http:{}b.example/", "https:{}b.example/", "https:/{}b.example/"), plainBase),
	)
}

// inOtherPlaces tries a few hosts wherever a parser may have a second way to find the host.
func inOtherPlaces(hosts string) []Input {
	return slices.Concat(
		alone(fill(split(hosts), "https://{}", "http://{}:81/", "http://{}:80/", "http://user:pass@{}/", "http://{}?q",
			"http://{}#f",
			"ws://{}/", "wss://{}/", "ftp://{}/", "file://{}/a", "app://{}/")),
		against(fill(split(hosts), "//{}/a"), plainBase),
		against(split("a"), fill(split(hosts), "http://{}:81/dir/")...),
	)
}

func hostNames() []Input {
	return append(alone(fill(Names, "http://{}/")),
		inOtherPlaces("A.Example a.example. "+
			"a_b.example %41.example bücher.example fuß.example xn--a.example LOCALHOST")...)
}

func ipv4Addresses() []Input {
	numbers := split("010 08 0x1F 0X1f 0x 255 256 0x100")
	return slices.Concat(
		alone(
			fill(IPv4Addresses, "http://{}/"),
			fill(numbers, "http://{}.0.2.1/", "http://192.{}.2.1/", "http://192.0.{}.1/", "http://192.0.2.{}./",
				"http://192.{}/", "http://{}.{}.{}.{}/"),
		),
		inOtherPlaces("192.0.2.1 0xC0.0.2.01 3221225985 192.0.2.256 a.1"),
	)
}

func ipLiterals() []Input {
	return slices.Concat(
		alone(fill(IPLiterals, "http://{}/"), fill(compressedAddresses(), "http://[{}]/")),
		inOtherPlaces("[2001:db8::1] [2001:DB8:0:0::1] [::ffff:192.0.2.1] [fe80::1%25eth0] [v1.a] [a.example] [::1"),
	)
}

// compressedAddresses lists IPv6 addresses with every number of pieces on each side of "::", up to one piece
// too many. RFC 3986 has a grammar rule for each number on the right (section 3.2.2).
func compressedAddresses() (addresses []string) {
	pieces := split("1 2 3 4 a b c d")
	for count := range len(pieces) + 1 {
		for left := range count + 1 {
			start := strings.Join(pieces[:left], ":") + "::"
			right := pieces[left:count]
			addresses = append(addresses, start+strings.Join(right, ":"))
			if count >= 7 && len(right) >= 2 { // an IPv4 address stands for two pieces
				addresses = append(addresses, start+strings.Join(slices.Concat(right[2:], split("192.0.2.1")), ":"))
			}
		}
	}
	return addresses
}

func ports() []Input {
	someSchemes := slices.Concat(specialSchemes, split("HTTP HTTPS gopher ssh httpx"))
	return slices.Concat(
		alone(
			fill(Ports, "http://a.example{}/", "app://a.example{}"),
			fill(split(": :0 :80 :080 :65535 :65536 :8a :81:82"), "http://[::1]{}/", "http://192.0.2.1{}",
				"http://user:pass@a.example{}/", "http://a.example{}?q", "http://a.example{}#f"),
			product(someSchemes, split("://a.example"), split(":21 :22 :70 :80 :443"), split("/")),
			product(specialSchemes, split("://a.example"), split(": :0 :021 :080 :0443 :8080 :4430")),
		),
		against(split("//b.example:80/ //b.example:443/ //b.example:/ //b.example:65536/"),
			plainBase, "https://a.example/"),
	)
}
