package output_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/redact"
)

// These are JavaScript expressions for what the report shows.
const (
	shownGroups = `[...document.querySelectorAll(".group")].filter((g) => g.checkVisibility()).map((g) => ` +
		`g.dataset.cause)`
	shownInputs = `[...document.querySelectorAll(".findings > li > code")].filter((c) => ` +
		`c.checkVisibility()).map((c) => c.textContent)`
	searchLine = `document.getElementById("shown").textContent`
)

// goBack lets the script end before the page does, or its result may be lost.
const goBack = "void setTimeout(() => history.back(), 50)"

// A reportTab is a browser that opens HTML reports, in a folder of its own.
type reportTab struct {
	*testkit.Browser
	url string
}

func newReportTab(t *testing.T) *reportTab {
	t.Helper()
	tab := &reportTab{Browser: testkit.NewBrowser(t)}
	folder := t.TempDir()
	t.Chdir(folder)
	tab.url = "file://" + filepath.Join(folder, "report.html")
	return tab
}

func (tab *reportTab) write(name, text string) {
	tab.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		tab.Fatal(err)
	}
}

func (tab *reportTab) open(stdin string) {
	tab.Helper()
	tab.openFor(command{stdin: stdin}, 0)
}

func (tab *reportTab) openFor(c command, status process.Status) {
	tab.Helper()
	page := c.report(tab.T, status, "html")
	if len(page) >= 2_000_000 {
		tab.Errorf("the page has %d bytes", len(page))
	}
	tab.write("report.html", page)
	tab.Visit(tab.url)
}

// reads waits for the elements to have these texts, with "|" between them.
func (tab *reportTab) reads(selector, want string) {
	tab.Helper()
	tab.Await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("|")`, selector), want)
}

func (tab *reportTab) says(texts ...string) {
	tab.Helper()
	for _, text := range texts {
		tab.Await(fmt.Sprintf(`document.body.innerText.includes(%q)`, text), "true")
	}
}

// search uses the keyboard alone, from wherever the focus is.
func (tab *reportTab) search(text string) {
	tab.Helper()
	tab.Do(chromedp.Evaluate[chromedp.Void]("document.activeElement.blur()"), chromedp.KeyEvent(kb.Escape))
	// KeyEvent would type the "/" even where the page prevents that.
	if _, err := chromedp.Call(tab.Tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: "/", Text: "/",
	}); err != nil {
		tab.Fatal(err)
	}
	tab.Do(chromedp.KeyEvent(text))
}

func numbered(format string, n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}

func TestHTMLReportIsSafeAndNeedsNoScript(t *testing.T) {
	tab := newReportTab(t)
	list := "http://H/\nhttp://0x7f.1/\n" + strings.Join(testkit.Hostile[:4], "\n")
	const all = "ipv4-notation,character-escaped,bracket-outside-host,non-ascii,outer-whitespace,host-case"
	tab.open(list)
	tab.Await(shownGroups, all)
	tab.Await(`[document.images.length, document.scripts.length, `+
		`[...document.links].every((a) => a.getAttribute("href")[0] === "#")]`, "0,1,true")
	tab.says("<script>window.owned=1</script>")
	tab.WasClean(tab.url)

	if _, err := chromedp.Call(tab.Tab, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	tab.open(numbered("http://H/%d", 8) + list)
	tab.Await(`[document.getElementById("filters").hidden, `+shownGroups+`]`, "true,"+all)
	tab.Do(chromedp.Click(chromedp.CSS("#host-case summary")))
	tab.says("4 more findings", "http://H/7")
}

func TestHTMLReportSplitsACauseBySeverity(t *testing.T) {
	tab := newReportTab(t)
	tab.open(numbered(`http://h/%d\b`, 5) + `http://a\@b/`)
	tab.reads(".chart span", "1 destination, 5 path")
	tab.Await(`[...document.querySelectorAll(".chart rect")].map((r) => r.dataset.severity + " " + `+
		`r.getAttribute("width"))`, "destination 15.8%,path 79.2%")
	tab.reads(".group .badge", "1 destination|5 path")
	tab.reads(".findings b", "destination|path|path|path|path|path")
	tab.reads("#key dt", "1 destination|5 path|0 verdict|0 content|0 spelling")
}

func TestHTMLReportKeepsEveryFindingAndPlace(t *testing.T) {
	tab := newReportTab(t)
	var names []string
	for i := range 14 {
		names = append(names, fmt.Sprintf("p%d.html", i))
		tab.write(names[i], `<a href="http://h/a b">`)
	}
	tab.openFor(command{stdin: numbered("http://h/{%d}", 400), files: append(names, "-")}, 0)
	tab.reads("#findings", "401 findings")
	tab.reads("#partial, .left-out", "")
	tab.Await(`document.querySelectorAll(".findings table").length`, "401")
	tab.says("14 times", "p0.html:1\np1.html:1\np2.html:1\np3.html:1", "4 more places", "p13.html, -")
	tab.search("p13.html")
	tab.Await(shownInputs, "http://h/a b")
	tab.says("p13.html:1")
	tab.search("{399}")
	tab.Await(shownInputs, "http://h/{399}")
	tab.Await(searchLine, "1 of 401 findings shown.")
}

func TestHTMLReportSaysWhatDidNotFit(t *testing.T) {
	testkit.Long(t)
	tab := newReportTab(t)
	// Each of the first inputs has three causes. The gravest come last.
	tab.open(numbered("http://H:80/%d/"+strings.Repeat("x", 300)+"{", 4000) + numbered("http://0x7f.1/%d", 50))
	tab.says("Not all findings fit", "of 4,050 inputs")
	const inputsByGroup = `[...document.querySelectorAll(".group")].map((g) =>
		g.querySelectorAll(".findings > li").length +
		Number(g.querySelector(".left-out")?.textContent.replace(/\D/g, "") ?? 0))`
	tab.Await(inputsByGroup, "50,4000,4000,4000")
	tab.Await(`document.querySelectorAll("#ipv4-notation li").length`, "50")
	tab.Await(`document.querySelectorAll("#host-case li").length`, "3")
	tab.Await(`document.querySelectorAll(".findings > li:not(:has(table))").length`, "0")
	tab.says("7,994 spelling", "--format jsonl")
	tab.search("/3999/")
	tab.Await(searchLine+`.replace(/of \S+/, "of N")`,
		"0 of N findings shown. Search and filters cover only a part: more findings did not fit on this page.")
	tab.Do(chromedp.KeyEvent(kb.Escape + kb.Tab + "d"))
	tab.Await(searchLine+`.replace(/of \S+/, "of N")`, "50 of N findings shown.")

	// One link at very many places leaves room for the others.
	name := strings.Repeat("n", 200) + ".txt"
	tab.write(name, strings.Repeat("http://h/a b\n", 40_000)+numbered("http://h/%d b", 20))
	tab.openFor(command{files: []string{name}}, 0)
	tab.reads("#findings", "21 findings")
	tab.says("40,000 times", "at places that are left out")
	tab.search(".txt:39999")
	tab.Await(searchLine,
		"0 of 21 findings shown. Search covers only a part: some long URLs or lists of places are shortened.")

	inputs := generated(3000)
	for i := range inputs {
		inputs[i].Text += "?" + strings.Repeat("\"<&", 150) + "#" + strings.Repeat("\x01+", 150)
	}
	tab.openFor(command{stdin: jsonLines(t, inputs), from: read.JSON}, 0)
	tab.says("Not all findings fit")
}

func TestHTMLReportFilters(t *testing.T) {
	tab := newReportTab(t)
	const all = "ipv4-notation,character-escaped,host-case"
	tab.open("http://H/\nhttp://0x7f.1/\nhttp://h/{x}")
	for text, want := range map[string]string{
		"0X7F": "ipv4-notation", "host-case": "host-case", "h/{x": "character-escaped", "stdin:2": "ipv4-notation",
		"portable": "", "whatwg": "", "destination": "", "accepts": "",
	} {
		padded := " " + text + " "
		tab.search(padded)
		tab.Await(`[document.activeElement.value, `+shownGroups+`]`, padded+","+want)
	}
	tab.Do(chromedp.Click(chromedp.CSS("[name=clear]")))
	tab.Await(shownGroups, all)

	tab.search(kb.Tab + "d")
	tab.Await(shownGroups, "ipv4-notation")
	tab.search(kb.Tab + kb.Tab + "h")
	tab.Await(shownGroups, "host-case")
	tab.Do(chromedp.Click(chromedp.CSS(`.chart [href="#ipv4-notation"]`)))
	tab.Await(`[document.querySelector(":target").checkVisibility(), scrollY > 0, `+shownGroups+`]`, "true,true,"+all)

	// A browser may or may not put the text back. Either way the list goes by it.
	const agrees = `String(` + shownGroups +
		`) === (document.querySelector("[name=text]").value ? "ipv4-notation" : "` +
		all + `")`
	tab.search("0x7f")
	tab.Do(chromedp.Evaluate[chromedp.Void](goBack))
	tab.Await(`[location.hash, `+agrees+`]`, ",true")
	tab.search("0x7f")
	tab.Do(chromedp.Navigate("about:blank"), chromedp.Evaluate[chromedp.Void](goBack))
	tab.Await(agrees, "true")

	tab.open("http://H/")
	tab.Do(chromedp.KeyEvent(kb.Tab + kb.Enter + kb.Tab))
	tab.Await("document.activeElement.name", "text")
}

func TestHTMLReportExplainsItself(t *testing.T) {
	tab := newReportTab(t)
	tab.write("bad.jsonl", "{\"url\":\n{\"url\":\n")
	tab.openFor(command{files: []string{"bad.jsonl"}}, process.Trouble)
	tab.Await(`/could not be read/.test(document.querySelector("h1").textContent)`, "true")
	tab.Await("document.title", "urlrift report on bad.jsonl")
	tab.says("bad.jsonl:1")

	tab.write("some.jsonl", `{"url":"http://0x7f.1/"}`+strings.Repeat("\n{\"url\":", 7)+"\n")
	tab.openFor(command{files: []string{"some.jsonl"}, Options: gate("path")}, process.Tripped)
	tab.says("and 2 more", "tripped by 1 input and 7 unreadable items")

	tab.openFor(command{stdin: "http://[\nhttp://a b/", Options: gate("neither")}, process.Tripped)
	tab.reads("h1", "2 links need mending. The gate --fail-on neither was tripped by 2 inputs. "+
		"Both frames reject 2 inputs.")
	tab.says("report on standard input", "calls them frames", "go to different hosts", "tripped by 2 inputs")

	tab.write("page.html", `<meta charset=nonsense><a href="x">`)
	tab.openFor(command{files: []string{"page.html"}}, 0)
	tab.says("How the files were read")
}

func TestHTMLReportShowsEachPortableSpelling(t *testing.T) {
	tab := newReportTab(t)
	tab.openFor(command{stdin: `{"url":" "}`, from: read.JSON, base: "http://h/"}, 0)
	tab.says("portable (empty)")
	tab.open("http://h/{" + strings.Repeat("x", 1000) + "end")
	tab.says("portable http://h/%7B" + strings.Repeat("x", 1000) + "end")
	tab.reads(".warning", "")
	tab.open(`http://h/\` + strings.Repeat("x", 5000))
	tab.says("portable (too long to show",
		"Check which reading was meant", "The other reading of the original goes elsewhere")

	tab.openFor(command{stdin: "http://u:secret@h/a b\nhttp://h/c d", Options: masking(redact.Secrets)}, 0)
	tab.reads(".brand .badge", "redacted")
	tab.reads(".findings li > p:first-of-type", "portable (none, or withheld by redaction)|portable http://h/c%20d")
}

func TestHTMLReportInPrint(t *testing.T) {
	tab := newReportTab(t)
	tab.open(numbered("http://H/%d", 8))
	tab.Await(shownInputs+".length", "5")
	if _, err := chromedp.Call(
		tab.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"},
	); err != nil {
		t.Fatal(err)
	}
	tab.Await(shownInputs+".length", "8")
	tab.Await(`["printColorAdjust", `+
		`"outlineStyle"].map((name) => getComputedStyle(document.querySelector("mark"))[name])`, "exact,solid")
}

func TestHTMLReportFindsWhatIsPasted(t *testing.T) {
	tab := newReportTab(t)
	long := "http://h/" + strings.Repeat("x", 1000) + " " + strings.Repeat("y", 1000)
	list := numbered(`{"url":"link%d.html","base":"http://h/a b/"}`, 40) + numbered(`{"url":"http://H/%d"}`, 300) +
		`{"url":"http://h/a\u00a0b\u200dc"}` + "\n" + `{"url":"` + long + `"}`
	tab.openFor(command{stdin: list, from: read.JSON}, 0)
	const isOnScreen = `((e) => e.getBoundingClientRect().top >= ` +
		`document.getElementById("filters").getBoundingClientRect().bottom && e.getBoundingClientRect().bottom <= ` +
		`innerHeight)`
	for _, size := range []struct{ width, height int64 }{{1280, 700}, {390, 700}} {
		tab.Do(chromedp.EmulateViewport(size.width, size.height))
		for _, text := range []string{"http://h/a\u00a0b\u200dc", "a<U+00A0>b", long, "link33.html"} {
			tab.Run(fmt.Sprintf(`{
				scrollTo(0, 0);
				const field = document.querySelector("[name=text]");
				field.value = %q;
				field.dispatchEvent(new Event("input", { bubbles: true }));
			}`, text))
			tab.Await(shownInputs+".length > 0", "true")
			tab.Await(isOnScreen+`(document.querySelector(".findings > li:not([hidden]) > b"))`, "true")
		}
		tab.reads("#invalid-base .found", "found at stdin:34  link33.html")
		tab.Await(isOnScreen+`(document.querySelector(".found"))`, "true")

		tab.search("H/")
		tab.Do(chromedp.Click(chromedp.CSS(`.chart [href="#host-case"]`)))
		tab.Await(`((top) => top >= -1 && top < `+
			`innerHeight)(document.getElementById("host-case").getBoundingClientRect().top)`, "true")
	}
}

func TestHTMLReportOfAURLThatIsALinkAndABase(t *testing.T) {
	page := command{
		stdin: `{"url":"http://0x7f.1/"}` + "\n" + `{"url":"a","base":"http://0x7f.1/"}`, from: read.JSON,
	}.report(t, 0, "html")
	if !strings.Contains(page, "2 findings") {
		t.Errorf("got %s", page)
	}
}

func TestHTMLReportCountsThePlacesThatItLists(t *testing.T) {
	tab := newReportTab(t)
	tab.write("page.html",
		"<meta charset=utf-8>"+strings.Repeat(`<a href="http://h/אב/ג"><a href="http://h/אב/ג">`+"\n", 35))
	tab.openFor(command{files: []string{"page.html"}}, 0)
	tab.says("70 times", "page.html:1 (2 times)", "25 more places")
	tab.Await(`document.querySelector(".findings details samp").textContent.split("\n").length`, "25")
	tab.Await(testkit.OrderOnScreen(".findings code", "אבג"), "באג")
}

func TestHTMLReportInFirefox(t *testing.T) {
	firefox := testkit.NewFirefox(t)
	path := filepath.Join(t.TempDir(), "report.html")
	printedBytes := func(findings int) int {
		testkit.WriteFiles(t, map[string]string{
			path: command{stdin: numbered("http://H/%d", findings) + "http://0x7f.1/"}.report(t, 0, "html"),
		})
		firefox.Visit("file://" + path)
		var printed string
		if err := firefox.Call("WebDriver:Print", "{}", &printed); err != nil {
			t.Fatal(err)
		}
		pdf, err := base64.StdEncoding.DecodeString(printed)
		if err != nil {
			t.Fatal(err)
		}
		return len(pdf)
	}
	if few, many := printedBytes(6), printedBytes(300); many < 2*few {
		t.Errorf("the print of 6 findings has %d bytes, and that of 300, most of them folded, %d", few, many)
	}
	firefox.Run(`document.querySelector("[name=cause]").value = "ipv4-notation"; ` +
		`document.getElementById("filters").dispatchEvent(new Event("change"))`)
	firefox.Await(shownGroups, "ipv4-notation")
	firefox.Run(`document.querySelector('.chart [href="#host-case"]').click()`)
	firefox.Await(shownGroups, "ipv4-notation,host-case")
	firefox.Run("history.back()")
	firefox.Await(`[location.hash, String(`+shownGroups+
		`) === (document.querySelector("[name=cause]").value || "ipv4-notation,host-case")]`, ",true")
}

func TestHTMLReportFindsAPlaceAndALinkAsTheSourceHasThem(t *testing.T) {
	tab := newReportTab(t)
	tab.write("page.html", "<a href='http://h/a b?x&amp;y'>\n<a href='http://h/c d'>")
	tab.openFor(command{files: []string{"page.html"}}, 0)
	tab.search("page.html:2:10")
	tab.Await(shownInputs, "http://h/c d")
	tab.search("a b?x&amp;y")
	tab.Await(shownInputs, "http://h/a b?x&y")
}

func TestHTMLReportHasOneIDForAllLimits(t *testing.T) {
	tab := newReportTab(t)
	tooManySegments, longAuthority := "http://h"+strings.Repeat("/", 2000), "http://"+strings.Repeat("h", 9000)
	tab.write("links.txt", tooManySegments+"\n"+longAuthority+"\nhttp://h:port/\n")
	tab.openFor(command{files: []string{"links.txt"}}, 0)
	tab.Await(`[...document.querySelectorAll("[name=cause] option")].map((option) => option.value)`,
		",port-invalid,refused")
}
